/* Whether a format can hold a tensor's dtype, and what to do if it cannot. */
#ifndef FORMAT_DTYPES_H
#define FORMAT_DTYPES_H

#include "format/format.h"

/* The dtype to write in the format's `column` of the dtype table: the tensor's own, or its plain
 * integer with a warning. NULL if that is unrepresentable. */
const dtype *fit_dtype(const writing *w, const tensor *t, dtype_format column);

/* The unrepresentable error, with the cast that would do. */
bool fit_refuse(const writing *w, const tensor *t, bool has_complex64);

#endif
