#include "format/onnx/tensor_read.h"

#include "format/dtypes.h"
#include "format/packed.h"
#include "values/fields.h"

enum {
    FIELD_DIMS = 1,
    FIELD_TYPE = 2,
    FIELD_SEGMENT = 3,
    FIELD_NAME = 8,
    FIELD_RAW = 9,
    FIELD_EXTERNAL = 13
};

extern const format format_onnx;

static const char *const left_out[] = {"doc_string", "metadata_props", NULL};

static const message_rule rules[] = {{&onnx__tensor_proto__descriptor, .left_out = left_out}};

const dialect onnx_tensor_dialect = {.messages = rules, .message_count = COUNT_OF(rules)};

static const field *list_of(const message *m, const dtype *type) {
    number_type number = type->number;
    return field_named(m, type->kind == KIND_STRING                            ? "string_data"
                          : number == NUMBER_FLOAT32                           ? "float_data"
                          : number == NUMBER_FLOAT64                           ? "double_data"
                          : number == NUMBER_INT64                             ? "int64_data"
                          : number == NUMBER_UINT32 || number == NUMBER_UINT64 ? "uint64_data"
                                                                               : "int32_data");
}

static bool holds_values(const field *f) {
    return f->id > FIELD_SEGMENT && f->id != FIELD_NAME && f->id < FIELD_EXTERNAL;
}

bool onnx_load_header(context *cx, tensor *t, const Onnx__TensorProto *proto,
                      const tensor_hints *hints) {
    const message *m = &proto->base;
    const uint8_t *at = *field_place(m, field_with_id(m, FIELD_TYPE));
    t->dtype = format_dtype_numbered(&format_onnx, proto->data_type);
    if (proto->data_type == 0 && hints->dtype) {
        tensor_set_dtype(t, hints->dtype);
    }
    if (proto->data_type == 0 && (!t->dtype || dtype_holds_messages(t->dtype))) {
        return reject(cx, TENCONV_INVALID_DTYPE, at,
                      "data_type was never set: set it, or pass the option dtype");
    }
    if (!t->dtype) {
        return reject(cx, TENCONV_UNREPRESENTABLE, at,
                      "ONNX's type number %" PRId32
                      " has no TensorFlow dtype: cast it in ONNX first",
                      proto->data_type);
    }
    if (proto->segment) {
        return reject(
            cx, TENCONV_UNREPRESENTABLE, *field_place(m, field_with_id(m, FIELD_SEGMENT)),
            "this has a segment, so it holds only a part of a tensor: join the parts, and "
            "save the tensor whole");
    }
    return tensor_set_shape(cx, t, (shape){proto->dims, proto->n_dims},
                            *field_place(m, field_with_id(m, FIELD_DIMS)));
}

static bool check_count(context *cx, const tensor *t, const message *m, const field *f,
                        uint64_t found, uint64_t needed) {
    if (found != needed) {
        return reject(cx, TENCONV_COUNT_MISMATCH, *field_place(m, f),
                      "the length of %s is %" PRIu64 ", but the shape %s of %s needs %" PRIu64,
                      f->name, found, shape_phrase(t->shape).text, t->dtype->name, needed);
    }
    return true;
}

static bool load_list(context *cx, tensor *t, const message *m, const field *list) {
    bool is_packed = dtype_is_sub_byte(t->dtype);
    uint64_t needed = is_packed ? packed_size(t) : t->count * dtype_parts(t->dtype);
    if (!check_count(cx, t, m, list, field_count(m, list), needed) || t->lacks_values) {
        return !failed(cx);
    }
    t->stored = t->count;
    t->data =
        t->dtype->kind == KIND_STRING
            ? field_items(m, list)
            : fields_narrow(cx, m, list, is_packed ? NUMBER_UINT8 : fields_listed_type(t->dtype),
                            t->dtype->name);
    return !failed(cx) &&
           (!is_packed || packed_take(cx, t, (span){(size_t)needed, t->data}, list->name));
}

bool onnx_load_values(context *cx, tensor *t, const Onnx__TensorProto *proto,
                      const tensor_hints *hints) {
    const message *m = &proto->base;
    const field *own = list_of(m, t->dtype);
    const field *raw = field_with_id(m, FIELD_RAW);
    bool is_string = t->dtype->kind == KIND_STRING;
    if (field_bytes(m, raw, 0).count == 0) {
        ((Onnx__TensorProto *)proto)->raw_case = ONNX__TENSOR_PROTO__RAW__NOT_SET;
    }
    if (!fields_check_others(cx, m, t, own, is_string ? NULL : raw, holds_values)) {
        return false;
    }
    const field *used = field_count(m, raw) && !is_string ? raw : own;
    t->lacks_values = hints->skips_values;
    if (used == raw) { /* a wrong size is refused even where the values are skipped */
        span bytes = {proto->raw_data.len, proto->raw_data.data};
        return (t->lacks_values && bytes.size == packed_size(t)) ||
               packed_take(cx, t, bytes, raw->name);
    }
    return load_list(cx, t, m, own);
}
