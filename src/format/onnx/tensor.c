/* onnx: ONNX's TensorProto. */
#include "format/dtypes.h"
#include "format/evidence.h"
#include "format/root.h"
#include "onnx.pb-c.h"
#include "values/fields.h"
#include "values/proto.h"

enum { FIELD_DIMS = 1, FIELD_TYPE = 2, FIELD_NAME = 8, FIELD_RAW = 9, FIELD_LOCATION = 14 };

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
    [DTYPE_UINT4] = {"UINT4", 21},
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
    return f->id > FIELD_TYPE && f->id != FIELD_NAME && f->id != FIELD_LOCATION;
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

static bool unpack_nibbles(context *cx, tensor *t, const uint8_t *packed) {
    uint8_t *values = allocate(cx, t->count, 1);
    for (size_t i = 0; values && i < t->count; i++) {
        values[i] = packed[i / 2] >> (i % 2 * 4) & 0x0f;
    }
    t->data = values;
    return values != NULL;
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
    bool is_packed = t->dtype->bits == 4;
    if (field_bytes(m, raw, 0).count == 0) {
        ((Onnx__TensorProto *)proto)->raw_case = ONNX__TENSOR_PROTO__RAW__NOT_SET;
    }
    if (!fields_check_others(cx, m, t, own, is_string ? NULL : raw, holds_values)) {
        return false;
    }
    const field *used = field_count(m, raw) && !is_string ? raw : own;
    uint64_t found = used == raw ? proto->raw_data.len : field_count(m, own);
    if (used == raw && !is_packed) {
        return tensor_take_bytes(cx, t, (span){proto->raw_data.len, proto->raw_data.data},
                                 raw->name);
    }
    if (!check_count(cx, t, m, used, found,
                     is_packed ? (t->count + 1) / 2 : t->count * dtype_parts(t->dtype))) {
        return false;
    }
    t->stored = t->count;
    t->data = is_string ? field_items(m, own)
                        : fields_narrow(cx, m, used,
                                        is_packed ? NUMBER_UINT8 : fields_listed_type(t->dtype),
                                        t->dtype->name);
    return !failed(cx) && (!is_packed || unpack_nibbles(cx, t, t->data));
}

static bool read_onnx(const reading *r) {
    const Onnx__TensorProto *proto = root_read(r);
    if (!proto) {
        return false;
    }
    message_warn_unknown(r->cx, &proto->base);
    span name = string_view(proto->name);
    return document_add(
        r->cx, r->doc,
        &(tensor){.name = name, .is_named = name.size != 0, .load = load, .source = proto});
}

/* Two values a byte, the low half first. */
static number_run pack_nibbles(context *cx, const tensor *t) {
    size_t size = (size_t)(t->count + 1) / 2;
    uint8_t *packed = allocate_zeroed(cx, size, 1);
    const uint8_t *values = t->data;
    for (size_t i = 0; packed && t->stored && i < t->count; i++) {
        packed[i / 2] |= (uint8_t)(values[least(i, t->stored - 1)] << (i % 2 * 4));
    }
    return run_of_bytes((span){size, packed});
}

static bool write_onnx(writing *w) {
    context *cx = w->cx;
    const tensor *t = document_tensor(w->doc, 0);
    const dtype *type = writing_dtype(w, t);
    Onnx__TensorProto *proto = type ? message_new(cx, w->format->root) : NULL;
    if (!proto) {
        return false;
    }
    message *m = &proto->base;
    proto->data_type = labels.of[type->value].number;
    field_adopt(cx, m, field_with_id(m, FIELD_DIMS), t->shape.dims, t->shape.rank);
    if (t->is_named) {
        field_put_bytes(cx, m, field_with_id(m, FIELD_NAME), t->name, NULL);
    }
    if (type->kind == KIND_STRING) {
        proto_put_elements(cx, m, list_of(m, type), t);
    } else {
        field_lend(m, field_with_id(m, FIELD_RAW),
                   type->bits == 4 ? pack_nibbles(cx, t) : tensor_numbers(t));
    }
    return !failed(cx) && root_write(w, m);
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(outline_has(evidence_outline(seen), FIELD_TYPE, WIRE_VARINT));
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
    .write = write_onnx,
    .dtypes = &labels,
    .root = &onnx__tensor_proto__descriptor,
};
