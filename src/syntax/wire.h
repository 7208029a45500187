/* Protobuf's binary encoding, a field at a time and with no schema. */
#ifndef SYNTAX_WIRE_H
#define SYNTAX_WIRE_H

#include "base/span.h"

enum { VARINT_MAX_BYTES = 10, MAX_MESSAGE_BYTES = INT32_MAX };

typedef enum wire_type {
    WIRE_VARINT,
    WIRE_FIXED64,
    WIRE_BYTES,
    WIRE_GROUP,
    WIRE_GROUP_END,
    WIRE_FIXED32
} wire_type;

typedef struct wire_field {
    uint32_t id; /* 0 if the tag itself is broken */
    wire_type type;
    const uint8_t *at;
    uint64_t value; /* a varint, the bits of a fixed-size value, or the length of bytes */
    span bytes;     /* of WIRE_BYTES */
    span payload;   /* all that follows the tag */
} wire_field;

typedef enum wire_status {
    WIRE_OK,
    WIRE_END,        /* nothing is left */
    WIRE_CUT,        /* the bytes end in mid-field */
    WIRE_BAD_VARINT, /* more than 64 bits */
    WIRE_BAD_TAG
} wire_status;

/* Each reads from the start of *rest, and moves it on. */
wire_status wire_read_varint(span *rest, uint64_t *value);
wire_status wire_next(span *rest, wire_field *field);

static inline size_t varint_size(uint64_t value) {
    return (size_t)(70 - __builtin_clzll(value | 1)) / 7;
}

static inline uint8_t *varint_put(uint8_t *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        *out++ = (uint8_t)(value | 0x80);
    }
    *out = (uint8_t)value;
    return out + 1;
}

#endif
