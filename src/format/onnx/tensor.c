/* onnx: ONNX's TensorProto. */
#include "format/dtypes.h"
#include "format/evidence.h"
#include "format/onnx/model_outline.h"
#include "format/onnx/tensor_write.h"
#include "format/packed.h"
#include "format/root.h"
#include "onnx.pb-c.h"
#include "values/fields.h"

enum {
    FIELD_DIMS = 1,
    FIELD_TYPE = 2,
    FIELD_SEGMENT = 3,
    FIELD_NAME = 8,
    FIELD_RAW = 9,
    FIELD_LOCATION = 14
};

extern const format format_onnx;

// clang-format off
static const dtype_labels labels = {"onnx", {
    [DTYPE_FLOAT32] = {"FLOAT", 1}, [DTYPE_FLOAT64] = {"DOUBLE", 11}, [DTYPE_INT32] = {"INT32", 6},
    [DTYPE_UINT8] = {"UINT8", 2}, [DTYPE_INT16] = {"INT16", 5}, [DTYPE_INT8] = {"INT8", 3},
    [DTYPE_STRING] = {"STRING", 8}, [DTYPE_COMPLEX64] = {"COMPLEX64", 14},
    [DTYPE_INT64] = {"INT64", 7}, [DTYPE_BOOL] = {"BOOL", 9}, [DTYPE_BFLOAT16] = {"BFLOAT16", 16},
    [DTYPE_UINT16] = {"UINT16", 4}, [DTYPE_COMPLEX128] = {"COMPLEX128", 15},
    [DTYPE_FLOAT16] = {"FLOAT16", 10}, [DTYPE_UINT32] = {"UINT32", 12},
    [DTYPE_UINT64] = {"UINT64", 13}, [DTYPE_FLOAT8_E5M2] = {"FLOAT8E5M2", 19},
    [DTYPE_FLOAT8_E4M3FN] = {"FLOAT8E4M3FN", 17}, [DTYPE_FLOAT8_E4M3FNUZ] = {"FLOAT8E4M3FNUZ", 18},
    [DTYPE_FLOAT8_E5M2FNUZ] = {"FLOAT8E5M2FNUZ", 20}, [DTYPE_INT4] = {"INT4", 22},
    [DTYPE_UINT4] = {"UINT4", 21}, [DTYPE_INT2] = {"INT2", 26}, [DTYPE_UINT2] = {"UINT2", 25},
    [DTYPE_FLOAT4_E2M1FN] = {"FLOAT4E2M1", 23},
}};
// clang-format on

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
    return f->id > FIELD_SEGMENT && f->id != FIELD_NAME && f->id != FIELD_LOCATION;
}

static bool load_header(context *cx, tensor *t, const Onnx__TensorProto *proto,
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
    if (proto->data_location) {
        return reject(
            cx, TENCONV_UNREPRESENTABLE, *field_place(m, field_with_id(m, FIELD_LOCATION)),
            "the values are in an external file: load the model with its data, and save the "
            "tensor whole");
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

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const Onnx__TensorProto *proto = t->source;
    const message *m = &proto->base;
    if (!load_header(cx, t, proto, hints)) {
        return false;
    }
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

static bool check_not_model(const reading *r) {
    outline fields;
    outline_input(r->cx, r->input, &fields);
    return !outline_is_onnx_model(&fields) ||
           reject(r->cx, r->is_detected ? TENCONV_UNSUPPORTED_FORMAT : TENCONV_MALFORMED, NULL,
                  "this is an ONNX model, not a tensor: save one of its initializers with "
                  "onnx.save_tensor, and send that");
}

static bool read_onnx(const reading *r) {
    const Onnx__TensorProto *proto = check_not_model(r) ? root_read(r) : NULL;
    if (!proto) {
        return false;
    }
    message_warn_unknown(r->cx, &proto->base);
    span name = string_view(proto->name);
    return document_add(
        r->cx, r->doc,
        &(tensor){.name = name, .is_named = name.size != 0, .load = load, .source = proto});
}

/* It claims models too, which it refuses, lest they be read as pb. */
static claim probe(const format *self, evidence *seen) {
    (void)self;
    const outline *fields = evidence_outline(seen);
    return sure_if(outline_has(fields, FIELD_TYPE, WIRE_VARINT) || outline_is_onnx_model(fields));
}

const format format_onnx = {
    .info = {.name = "onnx",
             .media_type = MEDIA_PROTOBUF,
             .summary = "ONNX TensorProto",
             .binary = true,
             READ_AND_WRITTEN},
    .syntax = SYNTAX_WIRE,
    .probe = probe,
    .list = read_onnx,
    .write = onnx_write_tensor,
    .dtypes = &labels,
    .root = &onnx__tensor_proto__descriptor,
};
