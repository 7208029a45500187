/* Loads one tensor for inspect, measures it, and hands the findings on. */
#ifndef OPERATION_INSPECT_TENSOR_H
#define OPERATION_INSPECT_TENSOR_H

#include "operation/inspect_entry.h"
#include "operation/visit.h"

/* With neither `out` nor `summaries`, tensors are only checked, for their errors and warnings. */
typedef struct inspection {
    const opened *o;
    visit *loads;
    json_out *out;      /* or NULL */
    vector *summaries;  /* of tenconv_summary; or NULL */
    workspace *fitted;  /* if there is a model to hold the tensors to; else NULL */
    float progress_end; /* once the tensor is measured; 0 to leave progress alone */
} inspection;

/* What is wanted of each tensor. */
purpose inspect_aim(const inspection *in);

/* Reports on the tensor at `index`, and lets go of its values. It is loaded, unless `batched` has
 * the findings on it already. */
void inspect_tensor(const inspection *in, size_t index, const findings *batched);

#endif
