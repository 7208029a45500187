#ifndef OPERATION_CATALOGUE_H
#define OPERATION_CATALOGUE_H

#include "tensor/dtype_names.h"
#include "json/out.h"

/* Finds the language that `name` names, or fails with bad_option. */
bool catalogue_find_language(context *cx, span name, language *spoken);

/* The members value, enum and name of a valid enum value. */
void catalogue_write_names(json_out *out, int32_t value);

#endif
