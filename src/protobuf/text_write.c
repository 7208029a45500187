#include "output/pump.h"
#include "protobuf/syntaxes.h"

static void write_fields(plan *out, const message *m, size_t depth, bool is_entry);

static void start_line(plan *out, const field *f, size_t depth, uint64_t lines) {
    plan_indent(out, depth, lines);
    plan_text(out, f->name);
    plan_text(out, f->type == PROTOBUF_C_TYPE_MESSAGE ? " {\n" : ": ");
}

static void write_numbers(plan *out, const message *m, const field *f, size_t depth) {
    number_run numbers = field_numbers(m, f);
    start_line(out, f, depth, 1);
    if (numbers.count == 1 && numbers.stored == 1) {
        plan_number(out, numbers.type, numbers.data, NON_FINITE_TEXT);
    } else {
        plan line = {.cx = out->cx};
        plan_text(&line, "\n");
        start_line(&line, f, depth, numbers.count - 1);
        list_layout layout = {.separator = vector_span(line.literal), .style = NON_FINITE_TEXT};
        if (shape_copy(out->cx, &layout.nesting, &(int64_t){(int64_t)numbers.count}, 1)) {
            plan_list(out, &layout, &numbers);
        }
    }
    plan_text(out, "\n");
}

static void write_enum(plan *out, const field *f, int32_t value) {
    const char *name = field_enum_name(f, value);
    if (name) {
        plan_text(out, name);
    } else {
        plan_number(out, NUMBER_INT32, &value, NON_FINITE_TEXT);
    }
    plan_text(out, "\n");
}

static void write_item(plan *out, const message *m, const field *f, size_t index, size_t depth) {
    start_line(out, f, depth, 1);
    if (f->type == PROTOBUF_C_TYPE_MESSAGE) {
        const message *inner = field_message(m, f, index);
        if (inner) { /* an entry may lack its value */
            write_fields(out, inner, depth + 1, field_is_map(m->descriptor, f));
        }
        plan_indent(out, depth, 1);
        plan_text(out, "}\n");
        return;
    }
    if (field_is_enum(f)) {
        write_enum(out, f, field_enum(m, f, index));
        return;
    }
    number_run bytes = field_bytes(m, f, index);
    plan_text(out, "\"");
    plan_run(out, STEP_ESCAPED, &bytes);
    plan_text(out, "\"\n");
}

static void write_fields(plan *out, const message *m, size_t depth, bool is_entry) {
    const schema *type = m->descriptor;
    message_warn_unknown(out->cx, m);
    for (const field *f = type->fields; f < fields_end(type); f++) {
        size_t count = is_entry ? 1 : field_count(m, f);
        if (count && field_is_number(f) && !field_is_enum(f)) {
            write_numbers(out, m, f, depth);
            continue;
        }
        size_t stored = count && !field_is_number(f) ? field_stored(m, f) : count;
        for (size_t i = 0; i < stored && !failed(out->cx); i++) {
            write_item(out, m, f, i, depth);
        }
        if (stored < count) {
            plan last = {.cx = out->cx};
            write_item(&last, m, f, stored - 1, depth);
            pump_repeat(out, &last, count - stored);
        }
    }
}

void message_write_text(plan *out, const message *m) {
    write_fields(out, m, 0, false);
}
