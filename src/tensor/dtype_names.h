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

/* Takes a name, or a number in digits. Returns 0 if `spoken` has no such dtype. */
int32_t dtype_find(span name, language spoken);

/* The name of 0, which a message may hold but no tensor. */
static inline bool dtype_is_unset(span name) {
    return span_is(name, "DT_INVALID");
}

/* To NumPy `i8` and `u8` are 64 bits wide; to safetensors `I8` and `U8` are 8. */
bool dtype_is_ambiguous(span name);

/* The `name` nearest to a wrong one; empty if that is too long to compare. */
phrase dtype_suggestion(span name);

/* Why dtype_find found nothing, and what to write instead. */
phrase dtype_explain_name(span name, language spoken);

/* Why a number is not a dtype. */
phrase dtype_explain_number(int64_t value, language spoken);

#endif
