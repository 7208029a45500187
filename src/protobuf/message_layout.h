/* How a message lies in memory; for message.c and message_edit.c only. */
#ifndef PROTOBUF_MESSAGE_LAYOUT_H
#define PROTOBUF_MESSAGE_LAYOUT_H

#include "number/run.h"
#include "protobuf/find_item.h"

/* Lies before each message. The places of its fields lie after it. */
typedef struct message_extra {
    /* Bit i: the list of field i has room up to the next power of two. The bits of further fields
     * are in words before this one. */
    uint32_t roomy;
    uint32_t lent_id;
    uint64_t wire_size;
    number_run lent; /* of a stretched list, only its `count` */
    item_finder *find_item;
} message_extra;

static inline message_extra *message_extra_of(const message *m) {
    return (message_extra *)m - 1;
}

static inline void *message_member(const message *m, unsigned offset) {
    return (uint8_t *)m + offset;
}

static inline size_t field_index(const message *m, const field *f) {
    return (size_t)(f - m->descriptor->fields);
}

static inline bool field_is_in_oneof(const field *f) {
    return f->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
}

static inline uint32_t *field_oneof_case(const message *m, const field *f) {
    return message_member(m, f->quantifier_offset);
}

#endif
