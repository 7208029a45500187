#include "protobuf/message.h"

#include "base/utf8.h"
#include "number/cast.h"

#include <assert.h>

static_assert(sizeof(span) == sizeof(ProtobufCBinaryData) &&
                  offsetof(span, data) == offsetof(ProtobufCBinaryData, data),
              "a bytes field is used as a span");

/* Lies before each message. The places of its fields lie after it. */
typedef struct extra {
    /* Bit i: the list of field i has room up to the next power of two. The bits of further fields
     * are in words before this one. */
    uint32_t roomy;
    uint32_t lent_id;
    uint64_t wire_size;
    number_run lent;
} extra;

static extra *extra_of(const message *m) {
    return (extra *)m - 1;
}

static void *member(const message *m, unsigned offset) {
    return (uint8_t *)m + offset;
}

static size_t index_of(const message *m, const field *f) {
    return (size_t)(f - m->descriptor->fields);
}

static uint32_t *roomy_word(const message *m, const field *f) {
    return (uint32_t *)(void *)extra_of(m) - index_of(m, f) / 32;
}

static uint32_t roomy_bit(const message *m, const field *f) {
    return 1U << index_of(m, f) % 32;
}

/* From `extra` on. */
static size_t whole_size(const schema *type) {
    return sizeof(extra) + type->sizeof_message + type->n_fields * sizeof(const uint8_t *);
}

static extra *allocate_message(context *cx, const schema *type) {
    size_t before = ((size_t)type->n_fields + 31) / 64 * sizeof(uint64_t);
    uint8_t *start = allocate_zeroed(cx, 1, before + whole_size(type));
    return start ? (extra *)(void *)(start + before) : NULL;
}

void *message_new(context *cx, const schema *type) {
    extra *start = allocate_message(cx, type);
    if (!start) {
        return NULL;
    }
    protobuf_c_message_init(type, start + 1);
    return start + 1;
}

void *message_copy(context *cx, const message *m) {
    extra *start = allocate_message(cx, m->descriptor);
    if (!start) {
        return NULL;
    }
    memcpy(start, extra_of(m), whole_size(m->descriptor));
    start->roomy = 0; /* the room after a list stays the original's */
    return start + 1;
}

const uint8_t **field_place(const message *m, const field *f) {
    const uint8_t **places = member(m, (unsigned)m->descriptor->sizeof_message);
    return places + index_of(m, f);
}

uint64_t *message_wire_size(const message *m) {
    return &extra_of(m)->wire_size;
}

const field *field_with_id(const message *m, uint32_t id) {
    return protobuf_c_message_descriptor_get_field(m->descriptor, id);
}

const field *field_named(const message *m, const char *name) {
    return protobuf_c_message_descriptor_get_field_by_name(m->descriptor, name);
}

static size_t item_size(const field *f) {
    if (!field_is_number(f)) {
        return f->type == PROTOBUF_C_TYPE_BYTES ? sizeof(span) : sizeof(void *);
    }
    return f->type == PROTOBUF_C_TYPE_BOOL ? 1 : field_is_64_bits(f) ? 8 : 4;
}

static bool is_in_oneof(const field *f) {
    return f->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
}

static uint32_t *oneof_case(const message *m, const field *f) {
    return member(m, f->quantifier_offset);
}

bool field_is_free(context *cx, const message *m, const field *f, const uint8_t *at) {
    if (is_in_oneof(f) && *oneof_case(m, f)) {
        return reject(cx, TENCONV_DUPLICATE_FIELD, at, "%s and %s exclude each other: keep one",
                      field_with_id(m, *oneof_case(m, f))->name, f->name);
    }
    return true;
}

const void *field_items(const message *m, const field *f) {
    return field_repeats(f) ? *(void **)member(m, f->offset) : member(m, f->offset);
}

size_t field_count(const message *m, const field *f) {
    const void *value = member(m, f->offset);
    if (is_in_oneof(f)) {
        return *oneof_case(m, f) == f->id;
    }
    if (extra_of(m)->lent_id == f->id) {
        size_t count = (size_t)extra_of(m)->lent.count;
        return field_repeats(f) ? count : count != 0;
    }
    if (field_repeats(f)) {
        return *(size_t *)member(m, f->quantifier_offset);
    }
    switch (f->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        return *(message *const *)value != NULL;
    case PROTOBUF_C_TYPE_BYTES:
        return ((const span *)value)->size != 0;
    case PROTOBUF_C_TYPE_STRING:
        return string_view(*(char *const *)value).size != 0;
    default: /* a bool on its own is an int */
        return (field_is_64_bits(f) ? load_uint(value, 8) : load_uint(value, 4)) != 0;
    }
}

message *field_message(const message *m, const field *f, size_t index) {
    return ((message *const *)field_items(m, f))[index];
}

number_run field_numbers(const message *m, const field *f) {
    if (extra_of(m)->lent_id == f->id) {
        return extra_of(m)->lent;
    }
    return run_of(field_target(f).type, field_items(m, f),
                  field_repeats(f) ? field_count(m, f) : 1);
}

const void *field_run_item(const number_run *run, uint64_t index) {
    static const uint64_t zero;
    if (run->stored == 0) {
        return &zero;
    }
    uint64_t stored = index < run->stored ? index : run->stored - run->parts + index % run->parts;
    return run->data + stored * run_width(run);
}

int32_t field_enum(const message *m, const field *f, size_t index) {
    number_run run = field_numbers(m, f);
    return (int32_t)number_to_bits64(run.type, field_run_item(&run, index));
}

number_run field_bytes(const message *m, const field *f, size_t index) {
    if (extra_of(m)->lent_id == f->id) {
        return extra_of(m)->lent;
    }
    const void *items = field_items(m, f);
    return run_of_bytes(f->type == PROTOBUF_C_TYPE_BYTES
                            ? ((const span *)items)[index]
                            : string_view(((char *const *)items)[index]));
}

void field_lend(message *m, const field *f, number_run run) {
    extra_of(m)->lent_id = f->id;
    extra_of(m)->lent = run;
    if (is_in_oneof(f)) {
        *oneof_case(m, f) = f->id;
    }
}

static size_t power_of_two_from(size_t count) {
    return count <= 1 ? count : (size_t)1 << (64 - __builtin_clzll(count - 1));
}

/* Makes room for `wanted` items where there are `count`. A list that is `roomy` may have it
 * already. */
static bool grow(context *cx, void **items, size_t count, size_t wanted, size_t size, bool roomy) {
    size_t capacity = power_of_two_from(count);
    if (roomy && wanted <= capacity) {
        return true;
    }
    void *larger = allocate(cx, power_of_two_from(wanted), size);
    if (!larger) {
        return false;
    }
    put_span(larger, (span){count * size, *items});
    if (roomy) {
        arena_release(&cx->memory, *items, capacity * size);
    }
    *items = larger;
    return true;
}

void *field_extend(context *cx, message *m, const field *f, size_t count) {
    if (!field_repeats(f)) {
        if (is_in_oneof(f)) {
            *oneof_case(m, f) = f->id;
        }
        if (f->type == PROTOBUF_C_TYPE_BOOL) { /* an int, of which the caller sets one byte */
            *(protobuf_c_boolean *)member(m, f->offset) = 0;
        }
        return member(m, f->offset);
    }
    size_t *present = member(m, f->quantifier_offset);
    void **items = member(m, f->offset);
    uint32_t *roomy = roomy_word(m, f);
    uint32_t bit = roomy_bit(m, f);
    if (!grow(cx, items, *present, *present + count, item_size(f), *roomy & bit)) {
        return NULL;
    }
    *roomy |= bit;
    *present += count;
    return (uint8_t *)*items + (*present - count) * item_size(f);
}

bool field_adopt(context *cx, message *m, const field *f, const void *items, size_t count) {
    if (count == 0) {
        return true;
    }
    if (field_count(m, f) == 0) {
        field_clear(m, f);
        *(const void **)member(m, f->offset) = items;
        *(size_t *)member(m, f->quantifier_offset) = count;
        return true;
    }
    void *room = field_extend(cx, m, f, count);
    return room && memcpy(room, items, count * item_size(f));
}

void field_clear(message *m, const field *f) {
    *(size_t *)member(m, f->quantifier_offset) = 0;
    *roomy_word(m, f) &= ~roomy_bit(m, f);
}

bool field_put_bytes(context *cx, message *m, const field *f, span bytes, const uint8_t *at) {
    if (f->type == PROTOBUF_C_TYPE_BYTES) {
        span *slot = field_extend(cx, m, f, 1);
        return slot && memcpy(slot, &bytes, sizeof bytes);
    }
    if (!utf8_is_valid(bytes)) {
        return reject(cx, TENCONV_MALFORMED, at, "%s is %s, but protobuf's strings must be UTF-8",
                      f->name, quote(bytes).text);
    }
    char *string = string_make(cx, bytes);
    char **slot = string ? field_extend(cx, m, f, 1) : NULL;
    return slot && (*slot = string);
}

message *field_enter(context *cx, message *m, const field *f) {
    if (!field_repeats(f) && field_count(m, f)) {
        return field_message(m, f, 0);
    }
    message *inner = message_new(cx, f->descriptor);
    message **slot = inner ? field_extend(cx, m, f, 1) : NULL;
    return slot ? *slot = inner : NULL;
}

bool message_add_unknown(context *cx, message *m, ProtobufCMessageUnknownField unknown) {
    size_t count = m->n_unknown_fields;
    if (!grow(cx, (void **)&m->unknown_fields, count, count + 1, sizeof unknown, true)) {
        return false;
    }
    m->unknown_fields[m->n_unknown_fields++] = unknown;
    return true;
}

void message_warn_unknown(context *cx, const message *m) {
    if (m && m->n_unknown_fields) {
        add_warning(cx, TENCONV_UNKNOWN_FIELDS,
                    "%s has the field number %" PRIu32
                    ", which tenconv does not know, so it is left out",
                    m->descriptor->short_name, m->unknown_fields[0].tag);
    }
}

span string_view(const char *string) {
    if (!string || string == protobuf_c_empty_string) {
        return span_of("");
    }
    return (span){((const size_t *)(const void *)string)[-1], (const uint8_t *)string};
}

char *string_make(context *cx, span text) {
    size_t *size = allocate(cx, saturating_add(text.size, sizeof *size + 1), 1);
    if (!size) {
        return NULL;
    }
    *size = text.size;
    *put_span((uint8_t *)(size + 1), text) = 0;
    return (char *)(size + 1);
}
