#include "protobuf/wire.h"

#include "protobuf/depth.h"

static span advance(span *rest, size_t size) {
    span passed = {size, rest->data};
    *rest = (span){rest->size - size, rest->data + size};
    return passed;
}

wire_status wire_read_varint(span *rest, uint64_t *value) {
    uint64_t bits = 0;
    for (size_t i = 0; i < rest->size; i++) {
        uint8_t byte = rest->data[i];
        if (i == VARINT_MAX_BYTES - 1 && byte > 1) {
            return WIRE_BAD_VARINT;
        }
        bits |= (uint64_t)(byte & 0x7f) << (7 * i);
        if (byte < 0x80) {
            advance(rest, i + 1);
            *value = bits;
            return WIRE_OK;
        }
    }
    return WIRE_CUT;
}

/* Reads one tag and its value. A group's start and end count as fields without one. */
static wire_status read_flat(span *rest, wire_field *field) {
    *field = (wire_field){.at = rest->data};
    uint64_t tag = 0;
    wire_status status = wire_read_varint(rest, &tag);
    if (status != WIRE_OK) {
        return status;
    }
    if (tag < 8 || tag > UINT32_MAX || rest->data - field->at > 5 || (tag & 7) > WIRE_FIXED32) {
        return WIRE_BAD_TAG;
    }
    field->id = (uint32_t)(tag >> 3);
    field->type = (wire_type)(tag & 7);
    field->payload.data = rest->data;
    if (field->type == WIRE_VARINT || field->type == WIRE_BYTES) {
        status = wire_read_varint(rest, &field->value);
    }
    uint64_t size = field->type == WIRE_BYTES     ? field->value
                    : field->type == WIRE_FIXED64 ? 8
                    : field->type == WIRE_FIXED32 ? 4
                                                  : 0;
    if (status != WIRE_OK || size > rest->size) {
        return status != WIRE_OK ? status : WIRE_CUT;
    }
    field->bytes = advance(rest, (size_t)size);
    if (field->type == WIRE_FIXED64 || field->type == WIRE_FIXED32) {
        field->value = load_uint(field->bytes.data, field->bytes.size);
    }
    return WIRE_OK;
}

/* Passes the rest of the group `id`. */
static wire_status pass_group(span *rest, uint32_t id) {
    uint32_t open[MAX_MESSAGE_DEPTH] = {id};
    for (size_t depth = 1; depth;) {
        wire_field inner;
        wire_status status = read_flat(rest, &inner);
        if (status != WIRE_OK) {
            return status;
        }
        if (inner.type == WIRE_GROUP_END ? inner.id != open[--depth]
                                         : inner.type == WIRE_GROUP && depth == COUNT_OF(open)) {
            return WIRE_BAD_GROUP;
        }
        if (inner.type == WIRE_GROUP) {
            open[depth++] = inner.id;
        }
    }
    return WIRE_OK;
}

wire_status wire_next(span *rest, wire_field *field) {
    if (rest->size == 0) {
        return WIRE_END;
    }
    wire_status status = read_flat(rest, field);
    if (status == WIRE_OK && field->type == WIRE_GROUP) {
        status = pass_group(rest, field->id);
    }
    if (status != WIRE_OK) {
        return status;
    }
    field->payload = span_between(field->payload.data, rest->data);
    return field->type == WIRE_GROUP_END ? WIRE_BAD_TAG : WIRE_OK;
}
