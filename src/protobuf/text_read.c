#include "number/rows.h"
#include "protobuf/enum.h"
#include "protobuf/find_item.h"
#include "protobuf/map.h"
#include "protobuf/syntaxes.h"

typedef struct reader {
    pbtxt *p;
    const dialect *rules;
    vector maps;
} reader;

static bool read_fields(reader *r, message *m, int closer, message_depth depth);

static bool read_value(reader *r, message *m, const field *f, message_depth depth) {
    pbtxt *p = r->p;
    if (f->type == PROTOBUF_C_TYPE_MESSAGE) {
        int closer = 0;
        depth = dialect_depth_inside(r->rules, m->descriptor, depth);
        message *inner = pbtxt_open(p, depth.levels, &closer)
                             ? dialect_enter(p->cx, r->rules, m, f, p->at - 1)
                             : NULL;
        return inner && read_fields(r, inner, closer, depth);
    }
    if (field_is_number(f)) {
        void *slot = field_extend(p->cx, m, f, 1);
        return slot && (field_is_enum(f) ? enum_read_text(p, r->rules, f, slot)
                                         : pbtxt_read_number(p, field_target(f), slot));
    }
    span bytes;
    pbtxt_peek(p);
    const uint8_t *at = p->at;
    return pbtxt_read_string(p, &bytes) && field_put_bytes(p->cx, m, f, bytes, at);
}

/* The fast path for a list of numbers. `last_end` is where the number before this one ended; every
 * number that is followed by the same bytes as that one is read in bulk. */
__attribute__((noinline)) /* keeps the batch out of the frames that recurse */
static bool
read_run(pbtxt *p, message *m, const field *f, const uint8_t *last_end) {
    enum { BATCH = 1024 };
    uint64_t numbers[BATCH];
    number_target target = field_target(f);
    pbtxt_peek(p);
    span gap = span_between(last_end, p->at);
    span rest = span_between(p->at, p->end);
    number_rows rows = {.between = gap, .row_end = gap, .length = UINT64_MAX};
    bool lost = false;
    for (size_t count = BATCH; count == BATCH;) {
        count = number_read_rows(p->cx->job->cpu, target.type, &rest, &rows, BATCH, numbers, &lost);
        void *room = field_extend(p->cx, m, f, count);
        if (!room || failed(p->cx)) {
            return false;
        }
        memcpy(room, numbers, count * number_traits_of(target.type)->size);
        progress_reach(p->cx, rest.data);
    }
    p->at = rest.data;
    return !lost || literal_warn_lost_in_run(p->cx, target);
}

/* `last_end` is NULL unless the value before was of the same field, and written the same way. */
static bool read_item(reader *r, message *m, const field *f, message_depth depth,
                      const uint8_t *last_end) {
    pbtxt *p = r->p;
    if (last_end && field_is_number(f) && !field_is_enum(f) && !read_run(p, m, f, last_end)) {
        return false;
    }
    size_t index = field_count(m, f);
    if (read_value(r, m, f, depth)) {
        return true;
    }
    if (field_repeats(f)) {
        fault_in_index(p->cx, index);
    }
    return false;
}

static bool read_field(reader *r, message *m, const field *f, span name, message_depth depth,
                       const uint8_t *last_end) {
    pbtxt *p = r->p;
    if (*field_place(m, f) && !field_repeats(f)) {
        return reject(
            p->cx, TENCONV_DUPLICATE_FIELD, name.data,
            "%s is given twice, but a %s has only one: keep one, or send one message at a "
            "time",
            f->name, m->descriptor->short_name);
    }
    if (!*field_place(m, f)) {
        *field_place(m, f) = name.data;
        if (field_is_map(m->descriptor, f) && !maps_note(p->cx, &r->maps, m, f)) {
            return false;
        }
    }
    if (!pbtxt_take(p, ':') && f->type != PROTOBUF_C_TYPE_MESSAGE) {
        return pbtxt_unexpected(p, "a colon after the field's name");
    }
    if (!field_repeats(f) || !pbtxt_take(p, '[')) {
        return field_is_free(p->cx, m, f, name.data) &&
               read_item(r, m, f, depth, last_end && last_end[-1] != ']' ? last_end : NULL);
    }
    last_end = NULL;
    while (pbtxt_next_item(p, !last_end) && read_item(r, m, f, depth, last_end)) {
        last_end = p->at;
    }
    return !failed(p->cx);
}

static const field *find_field(pbtxt *p, const schema *type, span name) {
    const field *end = fields_end(type);
    for (const field *f = type->fields; f < end; f++) {
        if (span_is(name, f->name)) {
            return f;
        }
    }
    for (const field *f = type->fields; f < end; f++) {
        if (same_key(name, f->name)) {
            add_warning(p->cx, TENCONV_NONSTANDARD_SYNTAX,
                        "protobuf's own parsers take %s only as %s", printable(name).text, f->name);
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

static bool read_other_field(const reader *r, const message *m, span name) {
    pbtxt *p = r->p;
    const schema *type = m->descriptor;
    if (dialect_is_partial(r->rules, type)) {
        return pbtxt_skip_value(p, 0);
    }
    if (rule_lists(dialect_message(r->rules, type)->left_out, name) || is_unknown_number(m, name)) {
        add_warning(p->cx, TENCONV_UNKNOWN_FIELDS,
                    "tenconv does not know the field %s, so it is left out", printable(name).text);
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
    return reject(p->cx, TENCONV_UNKNOWN_FIELD, name.data, "a %s has no field %s: %s",
                  type->short_name, quote(name).text, choices_advice(&valid, "fields").text);
}

static bool read_fields(reader *r, message *m, int closer, message_depth depth) {
    pbtxt *p = r->p;
    span name;
    span last_name = {0};
    const field *f = NULL;
    if (!message_admit(p->cx, m, p->at, find_item_in_text)) {
        return false;
    }
    for (const uint8_t *last_end = NULL; pbtxt_next_field(p, closer, !last_end, &name);
         last_end = p->at) {
        /* A long list is one name over and over. */
        bool is_same = f && span_equal(name, last_name);
        last_name = name;
        f = is_same ? f : find_field(p, m->descriptor, name);
        if (!(f ? read_field(r, m, f, name, depth, is_same ? last_end : NULL)
                : read_other_field(r, m, name))) {
            fault_in_key(p->cx, name);
            return false;
        }
    }
    return !failed(p->cx);
}

bool message_read_text(context *cx, const dialect *rules, span content, message *m) {
    pbtxt p = pbtxt_start(cx, content);
    if (pbtxt_peek(&p) == PBTXT_END) {
        return pbtxt_unexpected(&p, "any field");
    }
    reader r = {.p = &p, .rules = rules};
    return read_fields(&r, m, PBTXT_END, depth_at(0)) && maps_settle(cx, r.maps);
}
