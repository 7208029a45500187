#include "format/onnx/weight.h"

#include "format/onnx/tensor_read.h"
#include "format/outline.h"
#include "format/weights/data_file.h"
#include "protobuf/syntaxes.h"

enum { FIELD_EXTERNAL = 13, SETTING_KEY = 1, SETTING_VALUE = 2 };

const dialect onnx_model_dialect = {.partial_package = "onnx.model"};

/* The last value of that key in a TensorProto's external_data; else empty. */
static span setting_of(span proto, const char *key) {
    span value = {0};
    for (wire_field f; wire_next(&proto, &f) == WIRE_OK;) {
        if (f.id == FIELD_EXTERNAL && f.type == WIRE_BYTES &&
            span_is(wire_last_bytes(f.bytes, SETTING_KEY), key)) {
            value = wire_last_bytes(f.bytes, SETTING_VALUE);
        }
    }
    return value;
}

/* Leaves *number alone if there is no such setting. */
static bool read_decimal(context *cx, span proto, const char *key, uint64_t *number) {
    span text = setting_of(proto, key);
    *number = text.size ? 0 : *number;
    for (size_t i = 0; i < text.size; i++) {
        if (!is_digit(text.data[i])) {
            return reject(cx, TENCONV_MALFORMED, text.data,
                          "the %s of its external data is %s, but must be a count of bytes", key,
                          quote(text).text);
        }
        *number = saturating_add(saturating_mul(*number, 10), (uint64_t)(text.data[i] - '0'));
    }
    return true;
}

static bool load_external(context *cx, tensor *t, const onnx_weight *listed) {
    FOCUS_SCOPE(cx);
    const source *model = cx->job->focus.source;
    if (t->dtype->kind == KIND_STRING || listed->location.size == 0) {
        return reject(cx, TENCONV_MALFORMED, t->at, "its data is said to be external, but %s",
                      listed->location.size ? "ONNX keeps strings only in the model"
                                            : "external_data has no location");
    }
    uint64_t offset = 0;
    uint64_t size = onnx_raw_size(t);
    if (!read_decimal(cx, listed->bytes, "offset", &offset) ||
        !read_decimal(cx, listed->bytes, "length", &size)) {
        return false;
    }
    const source *file =
        data_file_open(cx, &listed->owner->file, model, listed->location, listed->location.data);
    span bytes;
    return file && data_file_check_fetched(cx, file) &&
           data_file_range(cx, file, offset, size, &bytes) &&
           onnx_take_raw(cx, t, bytes, "its external data");
}

bool onnx_weight_load(context *cx, tensor *t, const tensor_hints *hints) {
    const onnx_weight *listed = t->reader_data;
    Onnx__TensorProto *proto = message_new(cx, &onnx__tensor_proto__descriptor);
    if (proto && hints->wanted == LOAD_SHAPE) {
        proto->data_type = listed->head->data_type;
        proto->dims = listed->head->dims;
        proto->n_dims = listed->head->n_dims;
        t->lacks_values = true;
        return onnx_load_header(cx, t, proto, hints);
    }
    return proto && message_read_wire(cx, &onnx_tensor_dialect, listed->bytes, &proto->base, 0) &&
           onnx_load_header(cx, t, proto, hints) &&
           (proto->data_location ? load_external(cx, t, listed)
                                 : onnx_load_values(cx, t, proto, hints));
}

onnx_weight *onnx_weight_new(context *cx, ProtobufCBinaryData proto) {
    span bytes = {proto.len, proto.data};
    Onnx__Model__TensorHead *head = message_new(cx, &onnx__model__tensor_head__descriptor);
    onnx_weight *weight = head ? allocate(cx, 1, sizeof *weight) : NULL;
    if (!weight || !message_read_wire(cx, &onnx_model_dialect, bytes, &head->base, 0)) {
        return NULL;
    }
    *weight = (onnx_weight){string_view(head->name), bytes, head,
                            .location = setting_of(bytes, "location")};
    return weight;
}

bool onnx_weights_share_files(context *cx, vector weights) {
    onnx_weight **all = VECTOR_ITEMS(weights, onnx_weight *);
    size_t count = VECTOR_COUNT(weights, onnx_weight *);
    span *paths = allocate(cx, count, sizeof *paths);
    for (size_t i = 0; paths && i < count; i++) {
        paths[i] = all[i]->location;
    }
    name_index index;
    if (!paths || !name_index_build(cx, &index, paths, count, sizeof *paths)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        all[i]->owner = all[name_index_find(&index, paths[i])];
    }
    return true;
}
