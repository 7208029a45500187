#include "format/tflite/schema.h"

#include "base/phrase.h"
#include "base/utf8.h"

bool tflite_spend(tflite_model *model, uint64_t bytes) {
    enum { TABLE_BYTES = 32 };
    if (bytes + TABLE_BYTES > model->allowance) {
        return reject(model->file.cx, TENCONV_TOO_LARGE, NULL,
                      "the model lists the same tensors or ports so often that they come to "
                      "several times its size: convert it again");
    }
    model->allowance -= bytes + TABLE_BYTES;
    return !failed(model->file.cx);
}

span tflite_text(flat_table table, unsigned field) {
    span text = flat_bytes(table, field);
    if (!utf8_is_valid(text)) {
        report(table.in->cx, TENCONV_MALFORMED, text.data,
               "the name %s is not UTF-8, so the file is damaged: fetch or write it again",
               quote(text).text);
    }
    return text;
}

span tflite_name(flat_table entry, uint64_t index) {
    span name = tflite_text(entry, TENSOR_NAME);
    if (name.size) {
        return name;
    }
    phrase digits = {{0}};
    phrase_add(&digits, "%" PRIu64, index);
    return text_copy(entry.in->cx, span_of(digits.text));
}

const dtype *tflite_dtype(flat_table entry) {
    static const int32_t by_number[] = {
        DTYPE_FLOAT32, DTYPE_FLOAT16,       DTYPE_INT32,      DTYPE_UINT8,     DTYPE_INT64,
        DTYPE_STRING,  DTYPE_BOOL,          DTYPE_INT16,      DTYPE_COMPLEX64, DTYPE_INT8,
        DTYPE_FLOAT64, DTYPE_COMPLEX128,    DTYPE_UINT64,     DTYPE_RESOURCE,  DTYPE_VARIANT,
        DTYPE_UINT32,  DTYPE_UINT16,        DTYPE_INT4,       DTYPE_BFLOAT16,  DTYPE_INT2,
        DTYPE_UINT4,   DTYPE_FLOAT8_E4M3FN, DTYPE_FLOAT8_E5M2};
    uint64_t number = flat_uint(entry, TENSOR_TYPE, 1);
    return number < COUNT_OF(by_number) ? dtype_of(by_number[number]) : NULL;
}

bool tflite_shape(context *cx, flat_vector dims, shape *form) {
    if (dims.count > MAX_RANK) {
        return shape_too_deep(cx, dims.at);
    }
    int64_t wide[MAX_RANK];
    for (size_t i = 0; i < dims.count; i++) {
        wide[i] = (int32_t)load_uint(dims.at + 4 * i, 4);
    }
    return !failed(cx) && shape_copy(cx, form, wide, dims.count);
}
