#include "format/onnx/model_outline.h"

#include "base/utf8.h"

enum { IR_VERSION = 1, PRODUCER = 2, GRAPH = 7, OPERATOR_SET = 8, SET_VERSION = 2 };

/* Its nodes, name, initializers, inputs and outputs. */
enum { GRAPH_FIELDS = 1 << 1 | 1 << 2 | 1 << 5 | 1 << 11 | 1 << 12 };

static bool is_message(span bytes) {
    outline fields;
    outline_message(bytes, &fields);
    return fields.end == WIRE_END;
}

static bool is_graph(span bytes) {
    outline fields;
    outline_message(bytes, &fields);
    return fields.end == WIRE_END && fields.of_type[WIRE_BYTES] & GRAPH_FIELDS;
}

static bool is_operator_set(span bytes) {
    outline fields;
    outline_message(bytes, &fields);
    return fields.end == WIRE_END && outline_has(&fields, SET_VERSION, WIRE_VARINT);
}

/* A TensorProto has its shape there, which is empty or starts with a control character. */
static bool is_printable(span bytes) {
    for (size_t i = 0; i < bytes.size; i++) {
        if (bytes.data[i] < ' ' || bytes.data[i] == 0x7f) {
            return false;
        }
    }
    return bytes.size && utf8_is_valid(bytes);
}

bool outline_is_onnx_model(const outline *fields) {
    /* A varint 2 is the type of an ONNX tensor. The graph comes last, since it may be long. */
    if (!outline_has(fields, GRAPH, WIRE_BYTES) || outline_has(fields, PRODUCER, WIRE_VARINT)) {
        return false;
    }
    if (outline_any(fields, OPERATOR_SET, is_operator_set)) {
        return outline_any(fields, GRAPH, is_message);
    }
    return outline_has(fields, IR_VERSION, WIRE_VARINT) &&
           outline_any(fields, PRODUCER, is_printable) && outline_any(fields, GRAPH, is_graph);
}
