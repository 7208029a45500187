/* Finding a dtype by a name. The results are enum values, so they tell a _ref type from its base.
 */
#ifndef TENSOR_DTYPE_NAMES_H
#define TENSOR_DTYPE_NAMES_H

#include "base/context.h"
#include "tensor/dtype.h"

/* In the order of tenconv_language_at. */
typedef enum language {
    LANGUAGE_PROTO,
    LANGUAGE_CPP,
    LANGUAGE_PYTHON,
    LANGUAGE_C,
    LANGUAGE_GO,
    LANGUAGE_JAVA,
    LANGUAGE_ANY
} language;

bool language_has(language spoken, int64_t value);

/* Takes a name, or a number in digits. Returns 0 if `spoken` has no such dtype. LANGUAGE_ANY drops
 * a prefix such as `torch.` or `tensorflow::`. */
int32_t dtype_find(span name, language spoken);

/* The name of 0, which a message may hold but no tensor. */
static inline bool dtype_is_unset(span name) {
    return span_is(name, "DT_INVALID");
}

/* The digit of `i8`, `u8` and `f4` counts bytes to NumPy, and bits to safetensors. */
bool dtype_is_ambiguous(span name);

/* What may have been meant by a name that `spoken` lacks; empty if none is close. */
phrase dtype_suggestion(span name, language spoken);

/* Why dtype_find found nothing, and what to write instead. */
phrase dtype_explain_name(span name, language spoken);

/* Why a number is not a dtype. */
phrase dtype_explain_number(int64_t value, language spoken);

#endif
