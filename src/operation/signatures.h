/* A model's signatures, for the operations: to show them, and to choose one. */
#ifndef TENCONV_OPERATION_SIGNATURES_H
#define TENCONV_OPERATION_SIGNATURES_H

#include "tensor/document.h"
#include "json/out.h"

/* The member "signatures" of a report. */
void signatures_write(json_out *out, const document *doc);

/* The one called `wanted`, or if that is NULL, serving_default or the only one. Else NULL, with the
 * error. The model has some. */
const signature *signatures_choose(context *cx, const document *model, const span *wanted);

#endif
