#include "protobuf/field.h"

static const struct {
    number_target target;
    wire_type wire;
} numbers[PROTOBUF_C_TYPE_STRING] = {
    [PROTOBUF_C_TYPE_INT32] = {{NUMBER_INT32, "int32"}, WIRE_VARINT},
    [PROTOBUF_C_TYPE_SINT32] = {{NUMBER_INT32, "int32"}, WIRE_VARINT},
    [PROTOBUF_C_TYPE_SFIXED32] = {{NUMBER_INT32, "int32"}, WIRE_FIXED32},
    [PROTOBUF_C_TYPE_INT64] = {{NUMBER_INT64, "int64"}, WIRE_VARINT},
    [PROTOBUF_C_TYPE_SINT64] = {{NUMBER_INT64, "int64"}, WIRE_VARINT},
    [PROTOBUF_C_TYPE_SFIXED64] = {{NUMBER_INT64, "int64"}, WIRE_FIXED64},
    [PROTOBUF_C_TYPE_UINT32] = {{NUMBER_UINT32, "uint32"}, WIRE_VARINT},
    [PROTOBUF_C_TYPE_FIXED32] = {{NUMBER_UINT32, "uint32"}, WIRE_FIXED32},
    [PROTOBUF_C_TYPE_UINT64] = {{NUMBER_UINT64, "uint64"}, WIRE_VARINT},
    [PROTOBUF_C_TYPE_FIXED64] = {{NUMBER_UINT64, "uint64"}, WIRE_FIXED64},
    [PROTOBUF_C_TYPE_FLOAT] = {{NUMBER_FLOAT32, "float32"}, WIRE_FIXED32},
    [PROTOBUF_C_TYPE_DOUBLE] = {{NUMBER_FLOAT64, "float64"}, WIRE_FIXED64},
    [PROTOBUF_C_TYPE_BOOL] = {{NUMBER_BOOL, "bool"}, WIRE_VARINT},
    [PROTOBUF_C_TYPE_ENUM] = {{NUMBER_INT32, "int32"}, WIRE_VARINT},
};

number_target field_target(const field *f) {
    return numbers[f->type].target;
}

wire_type field_wire_type(const field *f) {
    return field_is_number(f) ? numbers[f->type].wire : WIRE_BYTES;
}

bool field_takes_wire_type(const field *f, wire_type type) {
    return type == field_wire_type(f) || (type == WIRE_BYTES && field_repeats(f));
}

bool field_is_named_as_map(const schema *owner, const field *f) {
    const schema *entry = f->descriptor;
    size_t prefix = strlen(owner->name);
    if (strncmp(entry->name, owner->name, prefix) != 0 || entry->name[prefix] != '.' ||
        entry->n_fields != 2 || strcmp(entry->fields[0].name, "key") != 0 ||
        strcmp(entry->fields[1].name, "value") != 0) {
        return false;
    }
    span stem = span_of(entry->name + prefix + 1);
    stem.size -= (size_t)least(stem.size, strlen("Entry"));
    return strcmp((const char *)span_end(stem), "Entry") == 0 && same_key(stem, f->name);
}

phrase field_json_name(const field *f) {
    phrase name;
    size_t size = 0;
    bool starts_word = false;
    for (const char *at = f->name; *at && size < sizeof name.text - 1; at++) {
        if (*at != '_') {
            name.text[size++] = (char)(starts_word && *at >= 'a' ? *at - 'a' + 'A' : *at);
        }
        starts_word = *at == '_';
    }
    name.text[size] = 0;
    return name;
}

const char *field_enum_name(const field *f, int32_t value) {
    const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(f->descriptor, value);
    return known ? known->name : NULL;
}
