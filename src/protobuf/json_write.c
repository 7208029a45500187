#include "protobuf/special.h"
#include "protobuf/syntaxes.h"

static bool is_64_bits(const field *f) {
    return f->type == PROTOBUF_C_TYPE_INT64 || f->type == PROTOBUF_C_TYPE_UINT64;
}

static void write_number(json_out *out, const message *m, const field *f) {
    const char *name = field_enum_name(m, f);
    if (name) {
        json_out_string(out, span_of(name));
        return;
    }
    plan_bytes(out->plan, "\"", is_64_bits(f));
    plan_number(out->plan, field_target(f).type, field_items(m, f), NON_FINITE_QUOTED);
    plan_bytes(out->plan, "\"", is_64_bits(f));
}

static void write_item(json_out *out, const message *m, const field *f, size_t index) {
    if (field_is_number(f)) {
        write_number(out, m, f);
    } else if (f->type == PROTOBUF_C_TYPE_MESSAGE) {
        message_write_json(out, field_message(m, f, index));
    } else {
        number_run bytes = field_bytes(m, f, index);
        if (f->type == PROTOBUF_C_TYPE_BYTES) {
            json_out_base64(out, &bytes);
        } else {
            json_out_string(out, (span){(size_t)bytes.count, bytes.data});
        }
    }
}

static void write_entry(json_out *out, const message *entry) {
    const field *parts = entry->descriptor->fields;
    number_run key = field_bytes(entry, &parts[0], 0);
    message_warn_unknown(out->plan->cx, entry);
    json_out_name(out, (span){(size_t)key.count, key.data});
    write_item(out, entry, &parts[1], 0);
}

static void write_list(json_out *out, const message *m, const field *f) {
    if (field_is_number(f)) {
        number_run numbers = field_numbers(m, f);
        json_out_numbers(out, &numbers, is_64_bits(f));
        return;
    }
    bool holds_messages = f->type == PROTOBUF_C_TYPE_MESSAGE;
    bool is_map = holds_messages && form_of(f->descriptor) == FORM_MAP_ENTRY;
    /* A list of strings is an innermost one, so it stays on one line. */
    json_out items = *out;
    items.is_pretty &= holds_messages;
    json_out_open(&items, is_map ? '{' : '[');
    for (size_t i = 0; i < field_count(m, f) && !failed(out->plan->cx); i++) {
        if (is_map) {
            write_entry(&items, field_message(m, f, i));
            continue;
        }
        json_out_item(&items);
        plan_bytes(out->plan, " ", i && out->is_pretty && !holds_messages);
        write_item(&items, m, f, i);
    }
    json_out_close(&items, is_map ? '}' : ']');
}

void message_write_json(json_out *out, const message *m) {
    const schema *type = m->descriptor;
    message_warn_unknown(out->plan->cx, m);
    if (form_of(type) == FORM_WRAPPER) {
        write_number(out, m, &type->fields[0]);
        return;
    }
    json_out_open(out, '{');
    for (const field *f = type->fields; f < type->fields + type->n_fields; f++) {
        if (field_count(m, f) == 0) {
            continue;
        }
        json_out_key(out, field_json_name(f).text);
        if (field_repeats(f)) {
            write_list(out, m, f);
        } else {
            write_item(out, m, f, 0);
        }
    }
    json_out_close(out, '}');
}
