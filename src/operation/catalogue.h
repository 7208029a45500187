/* The listings of dtypes and formats. */
#ifndef OPERATION_CATALOGUE_H
#define OPERATION_CATALOGUE_H

#include "tensor/dtype_names.h"
#include "json/out.h"

/* Each plans the answer of its function in tenconv.h, or fails. */
void catalogue_list_dtypes(plan *answer, const char *in_language, bool with_refs);
void catalogue_find_dtype(plan *answer, const char *name, const char *in_language);
void catalogue_list_formats(plan *answer);

/* Finds the language that `name` names, or fails with bad_option. */
bool catalogue_find_language(context *cx, span name, language *spoken);

/* The members value, enum and name of a valid enum value. */
void catalogue_write_names(json_out *out, int32_t value);

#endif
