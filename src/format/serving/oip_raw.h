/* The Open Inference Protocol's raw bytes, over REST and gRPC: numbers as they lie in memory, and
 * each string after its length, a little-endian u32. */
#ifndef FORMAT_SERVING_OIP_RAW_H
#define FORMAT_SERVING_OIP_RAW_H

#include "output/plan.h"
#include "tensor/tensor.h"

/* Gives a tensor that has its dtype the shape `form`, which may have one -1, and borrows its values
 * from `raw`. `what` names those bytes in errors. */
bool oip_raw_take(context *cx, tensor *t, shape form, span raw, const char *what);

/* It saturates. */
uint64_t oip_raw_size(const tensor *t);

/* `kind` is STEP_RAW, STEP_BASE64 or STEP_ESCAPED. A short list stays short. */
void oip_raw_plan(plan *out, step_kind kind, const tensor *t);

#endif
