/* Detection among binary protobuf messages, by the wire types of their first fields. */
#include "format/detect.h"
#include "protobuf/syntaxes.h"
#include "protobuf/wire.h"
#include "values/proto.h"

/* What one message has in its fields 1 and 2. */
typedef struct outline {
    bool has_varint_1, has_bytes_1, has_bytes_2, has_other;
    span bytes_2;
} outline;

static outline outline_of(span bytes) {
    outline seen = {0};
    wire_field f;
    while (wire_next(&bytes, &f) == WIRE_OK) {
        seen.has_varint_1 |= f.id == 1 && f.type == WIRE_VARINT;
        seen.has_bytes_1 |= f.id == 1 && f.type == WIRE_BYTES;
        seen.has_other |= f.id != 1;
        if (f.id == 2 && f.type == WIRE_BYTES) {
            seen.has_bytes_2 = true;
            seen.bytes_2 = f.bytes;
        }
    }
    return seen;
}

/* A ModelSpec looks like an entry too, but its version has no field beside the varint. */
static bool is_tensor_entry(const outline *entry) {
    outline value = outline_of(entry->bytes_2);
    return value.has_varint_1 && value.has_other;
}

static bool is_op_name(span name) {
    for (size_t i = 0; i < name.size; i++) {
        uint8_t byte = name.data[i];
        if (!is_letter(byte) && byte != '_' &&
            (i == 0 || !(is_digit(byte) || byte == '>' || byte == '.' || byte == '-'))) {
            return false;
        }
    }
    return name.size != 0;
}

static bool fits_tensor_proto(const wire_field *found) {
    const field *f = protobuf_c_message_descriptor_get_field(TENSOR_PROTO, found->id);
    return f && field_takes_wire_type(f, found->type);
}

format_id detect_wire(span bytes, bool *fits_pb) {
    bool has_varint_1 = false, has_graph = false, has_input = false, has_output = false,
         has_node = false;
    bool all_fit = true;
    size_t count = 0;
    wire_field f;
    wire_status status = WIRE_OK;
    for (; (status = wire_next(&bytes, &f)) == WIRE_OK; count++) {
        if (f.id == 2 && f.type == WIRE_VARINT) {
            return FORMAT_ONNX;
        }
        has_varint_1 |= f.id == 1 && f.type == WIRE_VARINT;
        all_fit = all_fit && fits_pb && fits_tensor_proto(&f);
        if (f.id <= 2 && f.type == WIRE_BYTES) {
            outline inner = outline_of(f.bytes);
            has_graph |= f.id == 2 && inner.has_bytes_1 && inner.has_bytes_2;
            *(f.id == 2 ? &has_input : &has_output) |= is_tensor_entry(&inner);
            has_node |= f.id == 1 && is_op_name(inner.bytes_2);
        }
    }
    if (fits_pb) {
        *fits_pb = all_fit && count && (status == WIRE_END || status == WIRE_CUT);
    }
    return has_varint_1 ? (has_graph ? FORMAT_SAVEDMODEL_PB : FORMAT_PB)
           : has_input  ? FORMAT_REQUEST_PB
           : has_output ? FORMAT_RESPONSE_PB
           : has_node   ? FORMAT_GRAPH_PB
                        : FORMAT_NONE;
}
