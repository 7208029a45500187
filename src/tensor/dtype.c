#include "tensor/dtype.h"

/* In enum order, with no gaps. */
// clang-format off
static const dtype dtypes[] = {
    {DTYPE_FLOAT32, "DT_FLOAT", "float32", KIND_FLOAT, NUMBER_FLOAT32, 32, "float_val",
     {"float", "TF_FLOAT", "float32", "Float", "float32", "FLOAT", "Float"}, {"F32", "FP32"}},
    {DTYPE_FLOAT64, "DT_DOUBLE", "float64", KIND_FLOAT, NUMBER_FLOAT64, 64, "double_val",
     {"double", "TF_DOUBLE", "float64", "Double", "float64", "DOUBLE", "Double"}, {"F64", "FP64"}},
    {DTYPE_INT32, "DT_INT32", "int32", KIND_INT, NUMBER_INT32, 32, "int_val",
     {"int32", "TF_INT32", "int32", "Int32", "int32", "INT32", "Integer"}, {"I32", "INT32"}},
    {DTYPE_UINT8, "DT_UINT8", "uint8", KIND_UINT, NUMBER_UINT8, 8, "int_val",
     {"uint8", "TF_UINT8", "uint8", "Uint8", "uint8", "UINT8", "UInt8"}, {"U8", "UINT8"}},
    {DTYPE_INT16, "DT_INT16", "int16", KIND_INT, NUMBER_INT16, 16, "int_val",
     {"int16", "TF_INT16", "int16", "Int16", "int16", NULL, NULL}, {"I16", "INT16"}},
    {DTYPE_INT8, "DT_INT8", "int8", KIND_INT, NUMBER_INT8, 8, "int_val",
     {"int8", "TF_INT8", "int8", "Int8", "int8", NULL, NULL}, {"I8", "INT8"}},
    {DTYPE_STRING, "DT_STRING", "string", KIND_STRING, NUMBER_UINT8, 0, "string_val",
     {"string", "TF_STRING", "object", "String", "string", "STRING", "String"}, {"BYTES"}},
    {DTYPE_COMPLEX64, "DT_COMPLEX64", "complex64", KIND_COMPLEX, NUMBER_FLOAT32, 64, "scomplex_val",
     {"complex64", "TF_COMPLEX64", "complex64", "Complex64", "complex64", NULL, NULL}, {"C64"}},
    {DTYPE_INT64, "DT_INT64", "int64", KIND_INT, NUMBER_INT64, 64, "int64_val",
     {"int64", "TF_INT64", "int64", "Int64", "int64", "INT64", "Long"}, {"I64", "INT64"}},
    {DTYPE_BOOL, "DT_BOOL", "bool", KIND_BOOL, NUMBER_BOOL, 8, "bool_val",
     {"bool", "TF_BOOL", "bool", "Bool", "bool", "BOOL", "Boolean"}, {"BOOL", "BOOL"}},
    {DTYPE_QINT8, "DT_QINT8", "qint8", KIND_QUANTIZED, NUMBER_INT8, 8, "int_val",
     {"qint8", "TF_QINT8", "int8", "Qint8", NULL, NULL, NULL}, {0}},
    {DTYPE_QUINT8, "DT_QUINT8", "quint8", KIND_QUANTIZED, NUMBER_UINT8, 8, "int_val",
     {"quint8", "TF_QUINT8", "uint8", "Quint8", NULL, NULL, NULL}, {0}},
    {DTYPE_QINT32, "DT_QINT32", "qint32", KIND_QUANTIZED, NUMBER_INT32, 32, "int_val",
     {"qint32", "TF_QINT32", "int32", "Qint32", NULL, NULL, NULL}, {0}},
    {DTYPE_BFLOAT16, "DT_BFLOAT16", "bfloat16", KIND_FLOAT, NUMBER_BFLOAT16, 16, "half_val",
     {"bfloat16", "TF_BFLOAT16", "bfloat16", "Bfloat16", NULL, NULL, NULL}, {"BF16", "BF16"}},
    {DTYPE_QINT16, "DT_QINT16", "qint16", KIND_QUANTIZED, NUMBER_INT16, 16, "int_val",
     {"qint16", "TF_QINT16", "int16", "Qint16", NULL, NULL, NULL}, {0}},
    {DTYPE_QUINT16, "DT_QUINT16", "quint16", KIND_QUANTIZED, NUMBER_UINT16, 16, "int_val",
     {"quint16", "TF_QUINT16", "uint16", "Quint16", NULL, NULL, NULL}, {0}},
    {DTYPE_UINT16, "DT_UINT16", "uint16", KIND_UINT, NUMBER_UINT16, 16, "int_val",
     {"uint16", "TF_UINT16", "uint16", "Uint16", "uint16", NULL, NULL}, {"U16", "UINT16"}},
    {DTYPE_COMPLEX128, "DT_COMPLEX128", "complex128", KIND_COMPLEX, NUMBER_FLOAT64, 128, "dcomplex_val",
     {"complex128", "TF_COMPLEX128", "complex128", "Complex128", "complex128", NULL, NULL}, {0}},
    {DTYPE_FLOAT16, "DT_HALF", "float16", KIND_FLOAT, NUMBER_FLOAT16, 16, "half_val",
     {"half", "TF_HALF", "float16", "Half", NULL, NULL, NULL}, {"F16", "FP16"}},
    {DTYPE_RESOURCE, "DT_RESOURCE", "resource", KIND_RESOURCE, NUMBER_UINT8, 0, "resource_handle_val",
     {"resource", "TF_RESOURCE", NULL, NULL, NULL, NULL, NULL}, {0}},
    {DTYPE_VARIANT, "DT_VARIANT", "variant", KIND_VARIANT, NUMBER_UINT8, 0, "variant_val",
     {"variant", "TF_VARIANT", NULL, NULL, NULL, NULL, NULL}, {0}},
    {DTYPE_UINT32, "DT_UINT32", "uint32", KIND_UINT, NUMBER_UINT32, 32, "uint32_val",
     {"uint32", "TF_UINT32", "uint32", "Uint32", "uint32", NULL, NULL}, {"U32", "UINT32"}},
    {DTYPE_UINT64, "DT_UINT64", "uint64", KIND_UINT, NUMBER_UINT64, 64, "uint64_val",
     {"uint64", "TF_UINT64", "uint64", "Uint64", "uint64", NULL, NULL}, {"U64", "UINT64"}},
    {DTYPE_FLOAT8_E5M2, "DT_FLOAT8_E5M2", "float8_e5m2", KIND_FLOAT, NUMBER_E5M2, 8, "float8_val",
     {"float8_e5m2", "TF_FLOAT8_E5M2", "float8_e5m2", NULL, NULL, NULL, NULL}, {"F8_E5M2"}},
    {DTYPE_FLOAT8_E4M3FN, "DT_FLOAT8_E4M3FN", "float8_e4m3fn", KIND_FLOAT, NUMBER_E4M3FN, 8, "float8_val",
     {"float8_e4m3fn", "TF_FLOAT8_E4M3FN", "float8_e4m3fn", NULL, NULL, NULL, NULL}, {"F8_E4M3"}},
    {DTYPE_FLOAT8_E4M3FNUZ, "DT_FLOAT8_E4M3FNUZ", "float8_e4m3fnuz", KIND_FLOAT, NUMBER_E4M3FNUZ, 8, "float8_val",
     {"float8_e4m3fnuz", "TF_FLOAT8_E4M3FNUZ", "float8_e4m3fnuz", NULL, NULL, NULL, NULL}, {"F8_E4M3FNUZ"}},
    {DTYPE_FLOAT8_E4M3B11FNUZ, "DT_FLOAT8_E4M3B11FNUZ", "float8_e4m3b11fnuz", KIND_FLOAT, NUMBER_E4M3B11FNUZ, 8, "float8_val",
     {"float8_e4m3b11fnuz", "TF_FLOAT8_E4M3B11FNUZ", "float8_e4m3b11fnuz", NULL, NULL, NULL, NULL}, {0}},
    {DTYPE_FLOAT8_E5M2FNUZ, "DT_FLOAT8_E5M2FNUZ", "float8_e5m2fnuz", KIND_FLOAT, NUMBER_E5M2FNUZ, 8, "float8_val",
     {"float8_e5m2fnuz", "TF_FLOAT8_E5M2FNUZ", "float8_e5m2fnuz", NULL, NULL, NULL, NULL}, {"F8_E5M2FNUZ"}},
    {DTYPE_INT4, "DT_INT4", "int4", KIND_INT, NUMBER_INT4, 8, "int_val",
     {"int4", "TF_INT4", "int4", NULL, NULL, NULL, NULL}, {0}},
    {DTYPE_UINT4, "DT_UINT4", "uint4", KIND_UINT, NUMBER_UINT4, 8, "int_val",
     {"uint4", "TF_UINT4", "uint4", NULL, NULL, NULL, NULL}, {0}},
    {DTYPE_INT2, "DT_INT2", "int2", KIND_INT, NUMBER_INT2, 8, "int_val",
     {"int2", "TF_INT2", "int2", NULL, NULL, NULL, NULL}, {0}},
    {DTYPE_UINT2, "DT_UINT2", "uint2", KIND_UINT, NUMBER_UINT2, 8, "int_val",
     {"uint2", "TF_UINT2", "uint2", NULL, NULL, NULL, NULL}, {0}},
    {DTYPE_FLOAT4_E2M1FN, "DT_FLOAT4_E2M1FN", "float4_e2m1fn", KIND_FLOAT, NUMBER_E2M1FN, 8, "float8_val",
     {"float4_e2m1fn", "TF_FLOAT4_E2M1FN", "float4_e2m1fn", NULL, NULL, NULL, NULL}, {"F4"}},
};
// clang-format on

const dtype *dtype_at(size_t index) {
    return index < COUNT_OF(dtypes) ? &dtypes[index] : NULL;
}

const dtype *dtype_of(int64_t value) {
    int64_t base = dtype_is_ref(value) ? value - DTYPE_REF_OFFSET : value;
    return base >= 1 && base <= (int64_t)COUNT_OF(dtypes) ? &dtypes[base - 1] : NULL;
}

const char *dtype_kind_name(dtype_kind kind) {
    static const char *const names[] = {"float", "int",    "uint",     "quantized", "complex",
                                        "bool",  "string", "resource", "variant"};
    return names[kind];
}

const dtype *dtype_plain(const dtype *type) {
    if (type->kind != KIND_QUANTIZED) {
        return type;
    }
    const dtype *plain = dtypes;
    while (plain->number != type->number || (plain->kind != KIND_INT && plain->kind != KIND_UINT)) {
        plain++;
    }
    return plain;
}
