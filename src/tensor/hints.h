#ifndef TENSOR_HINTS_H
#define TENSOR_HINTS_H

#include "tensor/tensor.h"

/* The options supply only what the input lacks, so where a loaded tensor has its own they must
 * agree. */
bool tensor_check_hints(context *cx, const tensor *t, const tensor_hints *hints);

/* The dtype that values with decimals are first read as, where it is inferred. */
static inline int32_t hinted_decimals(const tensor_hints *hints) {
    return hints->decimals ? hints->decimals : DTYPE_FLOAT32;
}

/* Whether a value that the guess `type` could not hold is to be read again as float64. If so the
 * error is forgotten. */
static inline bool decimals_may_widen(context *cx, const dtype *type, int32_t decimals) {
    return decimals && type->value != DTYPE_FLOAT64 && cx->error.code == TENCONV_OUT_OF_RANGE &&
           forgive(cx);
}

/* Gives `t` the dtype that its values suggest, and warns with `why` there is none. With the hint
 * `decimals` it takes back instead a warning of rounding that came after the first `warned`. */
void tensor_infer_dtype(context *cx, tensor *t, const dtype *type, const tensor_hints *hints,
                        const char *why, size_t warned);

/* Warns if the tensor is a short list. */
void tensor_warn_if_short(context *cx, const tensor *t);

#endif
