#include "protobuf/pbtxt.h"
#include "protobuf/special.h"
#include "protobuf/syntaxes.h"
#include "json/bytes.h"
#include "json/run.h"

typedef struct reader {
    json *j;
    const span *only_key;
} reader;

static bool read_message(const reader *r, message *m, unsigned depth);

static bool read_enum(json *j, const field *f, int32_t *value) {
    json_token token;
    if (!json_read_dtype(j, &token, value)) {
        return false;
    }
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(f->descriptor, *value);
    if (token.kind == TOKEN_STRING && known && !span_is(token.text, known->name)) {
        json_nonstandard(j, "a dtype by another name than its enum's");
    }
    return true;
}

static bool read_item(const reader *r, message *m, const field *f, unsigned depth) {
    json *j = r->j;
    if (f->type == PROTOBUF_C_TYPE_MESSAGE) {
        message *inner = field_enter(j->cx, m, f);
        return inner && read_message(r, inner, depth_inside(m->descriptor, depth));
    }
    if (field_is_number(f)) {
        void *slot = field_extend(j->cx, m, f, 1);
        return slot &&
               (f->type == PROTOBUF_C_TYPE_ENUM ? read_enum(j, f, slot)
                                                : json_read_number(j, field_target(f), slot));
    }
    span bytes;
    const uint8_t *at = j->at;
    return (f->type == PROTOBUF_C_TYPE_BYTES ? json_read_bytes : json_read_string)(j, &bytes) &&
           field_put_bytes(j->cx, m, f, bytes, at);
}

static bool read_map(const reader *r, message *m, const field *f, unsigned depth) {
    json *j = r->j;
    json_level level;
    json_token key;
    bool going = json_open(j, &level);
    while (going && json_next_key(j, &level, &key)) {
        json_extent passed;
        message *entry = field_enter(j->cx, m, f);
        const field *parts = ((const schema *)f->descriptor)->fields;
        if (!entry || !field_put_bytes(j->cx, entry, &parts[0], key.text, key.at)) {
            return false;
        }
        *field_place(entry, &parts[0]) = key.at;
        going = r->only_key && !span_equal(*r->only_key, key.text)
                    ? json_skim(j, &passed)
                    : read_item(r, entry, &parts[1], depth);
        if (!going) {
            fault_in_key(j->cx, key.text);
        }
    }
    return !failed(j->cx);
}

static bool read_list(const reader *r, message *m, const field *f, unsigned depth) {
    json *j = r->j;
    bool holds_messages = f->type == PROTOBUF_C_TYPE_MESSAGE;
    if (holds_messages && form_of(f->descriptor) == FORM_MAP_ENTRY && json_peek(j) == '{') {
        return read_map(r, m, f, depth);
    }
    if (!json_at_array(j, !holds_messages)) {
        json_nonstandard(j, "a lone value in place of a list");
        return read_item(r, m, f, depth);
    }
    if (json_peek(j) == '{') {
        json_nonstandard(j, "a typed array in place of a list");
    }
    if (field_is_number(f)) {
        size_t count = 0;
        number_target target = field_target(f);
        const uint8_t *numbers = json_read_numbers(j, target, &count);
        return numbers && field_adopt(j->cx, m, f, numbers, count);
    }
    json_level level;
    bool going = json_open(j, &level);
    while (going && json_next_element(j, &level)) {
        if (!(going = read_item(r, m, f, depth))) {
            fault_in_index(j->cx, level.count - 1);
        }
    }
    return !failed(j->cx);
}

static const field *find_field(const json *j, const schema *type, span key) {
    /* google-protobuf's toObject() ends the name of a list in "List". */
    span stem = key;
    stem.size -= key.size > 4 && span_is((span){4, span_end(key) - 4}, "List") ? 4 : 0;
    for (const field *f = type->fields; f < type->fields + type->n_fields; f++) {
        if (same_key(field_repeats(f) ? stem : key, f->name)) {
            if (!span_is(key, f->name) && !span_is(key, field_json_name(f).text)) {
                json_nonstandard(j, "a key in another spelling than ProtoJSON's two");
            }
            return f;
        }
    }
    return NULL;
}

static bool read_member(const reader *r, message *m, const json_token *key, unsigned depth);

/* protobuf.js names the field that is set; protobuf-es gives {"case": name, "value": ...}. */
static bool read_oneof(const reader *r, message *m, unsigned depth) {
    static const char *const names[] = {"case", "value"};
    json_extent members[COUNT_OF(names)];
    json_nonstandard(r->j, "a key for a oneof");
    if (json_peek(r->j) != '{') {
        return json_skip(r->j);
    }
    if (!json_read_members(r->j, names, COUNT_OF(names), members)) {
        return false;
    }
    json name = json_at(r->j, members[0].at);
    json value = json_at(r->j, members[1].at);
    json_token key = {.at = name.at};
    if (!json_given(&members[0]) || !value.at || !json_read_string(&name, &key.text)) {
        return !failed(r->j->cx);
    }
    return is_oneof_name(m->descriptor, key.text)
               ? json_refuse_kind(&name, &(json_token){TOKEN_STRING, key.at, .text = key.text},
                                  "the name of a field")
               : read_member(&(reader){&value, NULL}, m, &key, depth);
}

static bool at_null(const json *j) {
    span rest = span_between(j->at, j->end);
    return span_starts(rest, "null") || span_starts(rest, "None");
}

static bool read_other_key(const reader *r, message *m, const json_token *key, unsigned depth) {
    const schema *type = m->descriptor;
    if (is_oneof_name(type, key->text)) {
        return read_oneof(r, m, depth);
    }
    if (span_is(key->text, "$typeName")) {
        json_nonstandard(r->j, "a $typeName key");
        return json_skip(r->j);
    }
    if (span_is(key->text, "$unknown") || is_later_field(type, key->text)) {
        if (!at_null(r->j)) {
            add_warning(r->j->cx, TENCONV_UNKNOWN_FIELDS,
                        "tenconv does not know %s, so it is left out", quote(key->text).text);
        }
        return json_skip(r->j);
    }
    phrase *names = allocate(r->j->cx, type->n_fields, sizeof *names);
    choices valid = {.search.word = key->text};
    for (size_t i = 0; names && i < type->n_fields; i++) {
        names[i] = field_json_name(&type->fields[i]);
        choices_offer(&valid, names[i].text);
    }
    return json_refuse_key(r->j->cx, key, &valid);
}

static bool read_member(const reader *r, message *m, const json_token *key, unsigned depth) {
    json *j = r->j;
    const field *f = find_field(j, m->descriptor, key->text);
    if (!f) {
        return read_other_key(r, m, key, depth);
    }
    if (*field_place(m, f)) {
        return json_refuse_duplicate(j->cx, key);
    }
    *field_place(m, f) = key->at;
    if (at_null(j)) {
        return json_skip(j);
    }
    if (!field_is_free(j->cx, m, f, key->at) ||
        !(field_repeats(f) ? read_list : read_item)(r, m, f, depth)) {
        fault_in_key(j->cx, key->text);
        return false;
    }
    return true;
}

/* Whether the next value is the message's first field on its own, not the message as an object. */
static bool is_bare(json *j, special_form form) {
    if (form == FORM_SHAPE) {
        return json_at_array(j, false);
    }
    return (form == FORM_WRAPPER || form == FORM_DIM) && (json_peek(j) != '{' || json_at_long(j));
}

static bool read_plain_shape(const reader *r, message *m, unsigned depth) {
    json *j = r->j;
    const field *dim = &m->descriptor->fields[0];
    json_level level;
    json_nonstandard(j, "a shape as a plain list");
    bool going = json_open(j, &level);
    while (going && json_next_element(j, &level)) {
        going =
            is_bare(j, FORM_DIM)
                ? read_item(r, m, dim, depth)
                : reject(j->cx, TENCONV_INVALID_SHAPE, j->at,
                         "a shape is one object, {\"dim\": [{\"size\": 2}, {\"size\": 3}]}, or a "
                         "list of sizes, [2, 3]; not a list of objects");
    }
    return !failed(j->cx);
}

static bool read_message(const reader *r, message *m, unsigned depth) {
    json *j = r->j;
    special_form form = form_of(m->descriptor);
    if (depth > MAX_MESSAGE_DEPTH) {
        return refuse_message_depth(j->cx, j->at);
    }
    if (is_bare(j, form)) {
        if (form == FORM_DIM) {
            json_nonstandard(j, "a dim as a plain number");
        }
        return form == FORM_SHAPE ? read_plain_shape(r, m, depth)
                                  : read_item(r, m, &m->descriptor->fields[0], depth);
    }
    json_token key;
    json_level level;
    if (!json_read_token(j, &key)) {
        return false;
    }
    if (key.kind != TOKEN_OBJECT) {
        return reject(j->cx, TENCONV_INVALID_VALUE, key.at, "a %s is an object, but this is %s",
                      m->descriptor->short_name, json_describe(&key).text);
    }
    bool going = json_open(j, &level);
    while (going && json_next_key(j, &level, &key)) {
        going = read_member(r, m, &key, depth);
    }
    return !failed(j->cx);
}

bool message_read_json(json *j, message *m, unsigned depth, const span *only_key) {
    return read_message(&(reader){j, only_key}, m, depth);
}
