/* What a descriptor says about a field of a proto3 message. */
#ifndef PROTOBUF_FIELD_H
#define PROTOBUF_FIELD_H

#include "protobuf/wire.h"
#include "text/literal.h"

#include <protobuf-c/protobuf-c.h>

typedef ProtobufCMessage message;
typedef ProtobufCMessageDescriptor schema;
typedef ProtobufCFieldDescriptor field;

/* A message with no fields has NULL for them, which takes no arithmetic. */
static inline const field *fields_end(const schema *type) {
    return type->n_fields ? type->fields + type->n_fields : type->fields;
}

static inline bool field_repeats(const field *f) {
    return f->label == PROTOBUF_C_LABEL_REPEATED;
}

/* An integer, a float, a bool or an enum. */
static inline bool field_is_number(const field *f) {
    return f->type < PROTOBUF_C_TYPE_STRING;
}

static inline bool field_is_enum(const field *f) {
    return f->type == PROTOBUF_C_TYPE_ENUM;
}

static inline bool field_is_64_bits(const field *f) {
    return f->type == PROTOBUF_C_TYPE_INT64 || f->type == PROTOBUF_C_TYPE_SINT64 ||
           f->type == PROTOBUF_C_TYPE_SFIXED64 || f->type == PROTOBUF_C_TYPE_UINT64 ||
           f->type == PROTOBUF_C_TYPE_FIXED64 || f->type == PROTOBUF_C_TYPE_DOUBLE;
}

static inline bool field_is_zigzag(const field *f) {
    return f->type == PROTOBUF_C_TYPE_SINT32 || f->type == PROTOBUF_C_TYPE_SINT64;
}

/* For a list of messages. Descriptors do not flag a map, but protobuf names the entry of
 * Owner.some_field Owner.SomeFieldEntry. */
bool field_is_named_as_map(const schema *owner, const field *f);

/* Whether `f`, a field of `owner`, is a map<K, V>: a list of entries with a key and a value. */
static inline bool field_is_map(const schema *owner, const field *f) {
    return f->type == PROTOBUF_C_TYPE_MESSAGE && field_repeats(f) &&
           field_is_named_as_map(owner, f);
}

/* The type of a field that is a number. */
number_target field_target(const field *f);

/* Of one value that is not packed. */
wire_type field_wire_type(const field *f);

/* Whether the field may come with this wire type. */
bool field_takes_wire_type(const field *f, wire_type type);

/* The field's name in ProtoJSON. */
phrase field_json_name(const field *f);

/* The name of a value of an enum field; NULL if it has none. */
const char *field_enum_name(const field *f, int32_t value);

#endif
