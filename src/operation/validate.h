/* A verdict for each of a list of enum values and names. */
#ifndef OPERATION_VALIDATE_H
#define OPERATION_VALIDATE_H

#include "output/plan.h"

/* Plans the answer of tenconv_validate, or fails. */
void validate_dtypes(plan *answer, span request, const char *in_language);

#endif
