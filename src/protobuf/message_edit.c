/* Sets a message's fields, and grows its lists. */
#include "base/utf8.h"
#include "protobuf/message.h"
#include "protobuf/message_layout.h"

static uint32_t *roomy_word(const message *m, const field *f) {
    return (uint32_t *)(void *)message_extra_of(m) - field_index(m, f) / 32;
}

static uint32_t roomy_bit(const message *m, const field *f) {
    return 1U << field_index(m, f) % 32;
}

static size_t item_size(const field *f) {
    if (!field_is_number(f)) {
        return f->type == PROTOBUF_C_TYPE_BYTES ? sizeof(span) : sizeof(void *);
    }
    return f->type == PROTOBUF_C_TYPE_BOOL ? 1 : field_is_64_bits(f) ? 8 : 4;
}

void field_lend(message *m, const field *f, number_run run) {
    message_extra_of(m)->lent_id = f->id;
    message_extra_of(m)->lent = run;
    if (field_is_in_oneof(f)) {
        *field_oneof_case(m, f) = f->id;
    }
}

void field_stretch(message *m, const field *f, uint64_t count) {
    field_lend(m, f, (number_run){.count = count});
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
        if (field_is_in_oneof(f)) {
            *field_oneof_case(m, f) = f->id;
        }
        if (f->type == PROTOBUF_C_TYPE_BOOL) { /* an int, of which the caller sets one byte */
            *(protobuf_c_boolean *)message_member(m, f->offset) = 0;
        }
        return message_member(m, f->offset);
    }
    size_t *present = message_member(m, f->quantifier_offset);
    void **items = message_member(m, f->offset);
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
        *(const void **)message_member(m, f->offset) = items;
        *(size_t *)message_member(m, f->quantifier_offset) = count;
        return true;
    }
    void *room = field_extend(cx, m, f, count);
    return room && memcpy(room, items, count * item_size(f));
}

void field_clear(message *m, const field *f) {
    *(size_t *)message_member(m, f->quantifier_offset) = 0;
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
