/* Protobuf's binary encoding, a field at a time and with no schema. */
#ifndef PROTOBUF_WIRE_H
#define PROTOBUF_WIRE_H

#include "number/varints.h"

enum { MAX_MESSAGE_BYTES = INT32_MAX };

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
    WIRE_BAD_TAG,
    WIRE_BAD_GROUP /* it ends with another's number, or is nested too deep */
} wire_status;

/* sint32 and sint64 keep their sign in the lowest bit. Signed values are extended to 64 bits. */
static inline uint64_t zigzag_encode(uint64_t value) {
    return value << 1 ^ (0 - (value >> 63));
}

static inline uint64_t zigzag_decode(uint64_t value) {
    return value >> 1 ^ (0 - (value & 1));
}

/* Each reads from the start of *rest, and moves it on. */
wire_status wire_read_varint(span *rest, uint64_t *value);
wire_status wire_next(span *rest, wire_field *field);

#endif
