#include "message/special.h"
#include "message/syntaxes.h"
#include "syntax/pbtxt.h"
#include "tensor/dtype_names.h"

static bool read_fields(pbtxt *p, message *m, int closer, unsigned depth);

static bool read_enum(pbtxt *p, const field *f, int32_t *value) {
    int first = pbtxt_peek(p);
    const uint8_t *at = p->at;
    span word;
    if (is_digit(first) || first == '-') {
        return pbtxt_read_number(p, field_target(f), value);
    }
    bool is_quoted = first == '"' || first == '\'';
    if (!(is_quoted ? pbtxt_read_string(p, &word) : pbtxt_read_word(p, "a dtype", &word))) {
        return false;
    }
    *value = dtype_find(word, LANGUAGE_ANY);
    if (!*value && !span_is(word, "DT_INVALID")) {
        return fail(p->cx, TENCONV_INVALID_DTYPE, at, "%s",
                    dtype_explain_name(word, LANGUAGE_ANY).text);
    }
    if (is_quoted || (*value && !dtype_find(word, LANGUAGE_PROTO))) {
        warn(p->cx, TENCONV_NONSTANDARD_SYNTAX,
             "protobuf's own parsers take a dtype only as its enum's bare name, such as DT_FLOAT");
    }
    return true;
}

static bool read_value(pbtxt *p, message *m, const field *f, unsigned depth) {
    if (f->type == PROTOBUF_C_TYPE_MESSAGE) {
        int closer = 0;
        depth = depth_inside(m->descriptor, depth);
        message *inner = pbtxt_open(p, depth, &closer) ? field_enter(p->cx, m, f) : NULL;
        return inner && read_fields(p, inner, closer, depth);
    }
    if (field_is_number(f)) {
        void *slot = field_extend(p->cx, m, f, 1);
        return slot &&
               (f->type == PROTOBUF_C_TYPE_ENUM ? read_enum(p, f, slot)
                                                : pbtxt_read_number(p, field_target(f), slot));
    }
    span bytes;
    pbtxt_peek(p);
    const uint8_t *at = p->at;
    return pbtxt_read_string(p, &bytes) && field_put_bytes(p->cx, m, f, bytes, at);
}

static bool read_item(pbtxt *p, message *m, const field *f, unsigned depth) {
    size_t index = field_count(m, f);
    if (read_value(p, m, f, depth)) {
        return true;
    }
    if (field_repeats(f)) {
        fault_in_index(p->cx, index);
    }
    return false;
}

static bool read_field(pbtxt *p, message *m, const field *f, span name, unsigned depth) {
    if (*field_place(m, f) && !field_repeats(f)) {
        return fail(p->cx, TENCONV_DUPLICATE_FIELD, name.data,
                    "%s is given twice, but a %s has only one: keep one, or send one message at a "
                    "time",
                    f->name, m->descriptor->short_name);
    }
    if (!*field_place(m, f)) {
        *field_place(m, f) = name.data;
    }
    if (!pbtxt_take(p, ':') && f->type != PROTOBUF_C_TYPE_MESSAGE) {
        return pbtxt_unexpected(p, "a colon after the field's name");
    }
    if (!field_repeats(f) || !pbtxt_take(p, '[')) {
        return field_is_free(p->cx, m, f, name.data) && read_item(p, m, f, depth);
    }
    for (bool first = true; pbtxt_next_item(p, first) && read_item(p, m, f, depth); first = false) {
    }
    return !failed(p->cx);
}

static const field *find_field(pbtxt *p, const schema *type, span name) {
    const field *end = type->fields + type->n_fields;
    for (const field *f = type->fields; f < end; f++) {
        if (span_is(name, f->name)) {
            return f;
        }
    }
    for (const field *f = type->fields; f < end; f++) {
        if (same_key(name, f->name)) {
            warn(p->cx, TENCONV_NONSTANDARD_SYNTAX, "protobuf's own parsers take %s only as %s",
                 show(name).text, f->name);
            return f;
        }
    }
    return NULL;
}

/* Printers show a field that they do not know by its number. */
static bool is_unknown_number(const message *m, span name) {
    uint32_t id = 0;
    return number_parse(NUMBER_UINT32, name, &id) == NUMBER_OK && !field_with_id(m, id);
}

static bool read_other_field(pbtxt *p, const message *m, span name) {
    const schema *type = m->descriptor;
    if (form_of(type) == FORM_PARTIAL) {
        return pbtxt_skip_value(p, 0);
    }
    if (is_later_field(type, name) || is_unknown_number(m, name)) {
        warn(p->cx, TENCONV_UNKNOWN_FIELDS, "tenconv does not know the field %s, so it is left out",
             show(name).text);
        return pbtxt_skip_value(p, 0);
    }
    int next = pbtxt_peek(p);
    if (next != ':' && next != '{' && next != '<') {
        p->at = name.data;
        return pbtxt_unexpected(p, "a field, as in name: value");
    }
    choices valid = {.search.word = name};
    for (size_t i = 0; i < type->n_fields; i++) {
        choices_offer(&valid, type->fields[i].name);
    }
    return fail(p->cx, TENCONV_UNKNOWN_FIELD, name.data, "a %s has no field %s: %s",
                type->short_name, quote(name).text, choices_advice(&valid, "fields").text);
}

static bool read_fields(pbtxt *p, message *m, int closer, unsigned depth) {
    span name;
    const field *f = NULL;
    for (bool first = true; pbtxt_next_field(p, closer, first, &name); first = false) {
        /* A long list is one name over and over. */
        f = f && span_is(name, f->name) ? f : find_field(p, m->descriptor, name);
        if (!(f ? read_field(p, m, f, name, depth) : read_other_field(p, m, name))) {
            fault_in_key(p->cx, name);
            return false;
        }
    }
    return !failed(p->cx);
}

bool message_read_text(context *cx, span content, message *m) {
    pbtxt p = pbtxt_start(cx, content);
    if (pbtxt_peek(&p) == PBTXT_END) {
        return pbtxt_unexpected(&p, "any field");
    }
    return read_fields(&p, m, PBTXT_END, 0);
}
