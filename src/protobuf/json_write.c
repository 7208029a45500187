#include "output/pump.h"
#include "protobuf/syntaxes.h"

static bool is_quoted(const field *f) {
    return field_is_64_bits(f) && f->type != PROTOBUF_C_TYPE_DOUBLE;
}

static void write_enum(json_out *out, const field *f, int32_t value) {
    const char *name = field_enum_name(f, value);
    if (name) {
        json_out_string(out, span_of(name));
    } else {
        plan_number(out->plan, NUMBER_INT32, &value, NON_FINITE_QUOTED);
    }
}

static void write_item(json_out *out, const dialect *rules, const message *m, const field *f,
                       size_t index) {
    if (field_is_enum(f)) {
        write_enum(out, f, field_enum(m, f, index));
    } else if (field_is_number(f)) {
        plan_bytes(out->plan, "\"", is_quoted(f));
        plan_number(out->plan, field_target(f).type, field_items(m, f), NON_FINITE_QUOTED);
        plan_bytes(out->plan, "\"", is_quoted(f));
    } else if (f->type == PROTOBUF_C_TYPE_MESSAGE) {
        const message *inner = field_message(m, f, index); /* an entry may lack its value */
        inner = inner ? inner : message_new(out->plan->cx, f->descriptor);
        if (inner) {
            message_write_json(out, rules, inner);
        }
    } else {
        number_run bytes = field_bytes(m, f, index);
        if (f->type == PROTOBUF_C_TYPE_BYTES) {
            json_out_base64(out, &bytes);
        } else {
            json_out_string(out, (span){(size_t)bytes.count, bytes.data});
        }
    }
}

static void write_entry(json_out *out, const dialect *rules, const message *entry) {
    const field *key = entry->descriptor->fields;
    message_warn_unknown(out->plan->cx, entry);
    if (field_is_number(key)) {
        json_out_key(out, number_phrase(field_target(key).type, field_items(entry, key)).text);
    } else {
        number_run name = field_bytes(entry, key, 0);
        json_out_name(out, (span){(size_t)name.count, name.data});
    }
    write_item(out, rules, entry, key + 1, 0);
}

static void write_element(json_out *items, const dialect *rules, const message *m, const field *f,
                          size_t index, bool has_space) {
    json_out_item(items);
    plan_bytes(items->plan, " ", has_space);
    write_item(items, rules, m, f, index);
}

static void write_list(json_out *out, const dialect *rules, const message *m, const field *f) {
    if (field_is_number(f) && !field_is_enum(f)) {
        number_run numbers = field_numbers(m, f);
        json_out_numbers(out, &numbers, is_quoted(f));
        return;
    }
    bool holds_messages = f->type == PROTOBUF_C_TYPE_MESSAGE;
    bool is_map = holds_messages && (dialect_message(rules, f->descriptor)->is_entry ||
                                     field_is_map(m->descriptor, f));
    /* A list of strings is an innermost one, so it stays on one line. */
    json_out items = *out;
    items.is_pretty &= holds_messages;
    json_out_open(&items, is_map ? '{' : '[');
    bool has_spaces = out->is_pretty && !holds_messages;
    size_t count = field_count(m, f);
    size_t stored = field_is_enum(f) ? count : field_stored(m, f);
    for (size_t i = 0; i < stored && !failed(out->plan->cx); i++) {
        if (is_map) {
            write_entry(&items, rules, field_message(m, f, i));
        } else {
            write_element(&items, rules, m, f, i, i && has_spaces);
        }
    }
    if (stored < count) {
        plan last = {.cx = out->plan->cx};
        json_out again = items;
        again.plan = &last;
        write_element(&again, rules, m, f, stored - 1, has_spaces);
        pump_repeat(out->plan, &last, count - stored);
    }
    json_out_close(&items, is_map ? '}' : ']');
}

void message_write_json(json_out *out, const dialect *rules, const message *m) {
    const schema *type = m->descriptor;
    message_warn_unknown(out->plan->cx, m);
    if (dialect_message(rules, type)->is_wrapper) {
        write_item(out, rules, m, &type->fields[0], 0);
        return;
    }
    json_out_open(out, '{');
    for (const field *f = type->fields; f < fields_end(type); f++) {
        if (field_count(m, f) == 0) {
            continue;
        }
        json_out_key(out, strchr(f->name, '_') ? field_json_name(f).text : f->name);
        if (field_repeats(f)) {
            write_list(out, rules, m, f);
        } else {
            write_item(out, rules, m, f, 0);
        }
    }
    json_out_close(out, '}');
}
