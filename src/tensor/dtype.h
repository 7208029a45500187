/* TensorFlow's base dtypes, and what each language and format calls them. */
#ifndef TENSOR_DTYPE_H
#define TENSOR_DTYPE_H

#include "number/type.h"

typedef enum dtype_kind {
    KIND_FLOAT,
    KIND_INT,
    KIND_UINT,
    KIND_QUANTIZED,
    KIND_COMPLEX,
    KIND_BOOL,
    KIND_STRING,
    KIND_RESOURCE,
    KIND_VARIANT
} dtype_kind;

typedef enum dtype_format { IN_NPY, IN_ONNX, IN_SAFETENSORS, IN_OIP, DTYPE_FORMATS } dtype_format;

/* A name is NULL where the language or format lacks the dtype. */
typedef struct dtype {
    int32_t value;
    const char *enum_name;
    const char *name;
    dtype_kind kind;
    number_type number; /* of each part, where the size is fixed */
    uint8_t bits;       /* 0 where the size varies */
    const char *field;  /* its list in TensorProto */
    struct {
        const char *cpp, *c, *numpy, *go, *go_type, *java, *java_class;
    } in;
    const char *in_format[DTYPE_FORMATS];
    int32_t onnx_number;
} dtype;

/* The enum values that code names. */
enum {
    DTYPE_FLOAT32 = 1,
    DTYPE_INT32 = 3,
    DTYPE_STRING = 7,
    DTYPE_COMPLEX64 = 8,
    DTYPE_INT64 = 9,
    DTYPE_BOOL = 10,
    DTYPE_UINT64 = 23,
    DTYPE_REF_OFFSET = 100
};

/* NULL past the last. */
const dtype *dtype_at(size_t index);

/* The base type of an enum value, or NULL if it is 0 or undefined. */
const dtype *dtype_of(int64_t value);

const char *dtype_kind_name(dtype_kind kind);

/* The plain integer of a quantized type; any other type itself. */
const dtype *dtype_plain(const dtype *type);

/* The dtype that a format calls exactly `name`, or NULL. */
const dtype *dtype_in_format(dtype_format format, span name);

static inline bool dtype_is_ref(int64_t value) {
    return value > DTYPE_REF_OFFSET;
}

/* Bytes of one element, or 0 where that varies. */
static inline size_t dtype_size(const dtype *type) {
    return (type->bits + 7U) / 8;
}

/* Numbers in one element. */
static inline uint8_t dtype_parts(const dtype *type) {
    return type->kind == KIND_COMPLEX ? 2 : 1;
}

static inline bool dtype_holds_messages(const dtype *type) {
    return type->kind == KIND_RESOURCE || type->kind == KIND_VARIANT;
}

#endif
