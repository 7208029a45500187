/* The values of a fixed-size dtype as ONNX and safetensors keep them: those of 2 or 4 bits share a
 * byte, from its low bits up, and all others lie as they do in memory. */
#ifndef FORMAT_PACKED_H
#define FORMAT_PACKED_H

#include "output/plan.h"
#include "tensor/tensor.h"

/* In bytes. */
uint64_t packed_size(const tensor *t);

/* As tensor_take_bytes. */
bool packed_take(context *cx, tensor *t, span bytes, const char *what);

/* All the values as one run, for a message. Those that share bytes are written out. */
number_run packed_run(context *cx, const tensor *t);

/* Plans all the values. A short list stays short, and the last byte's spare bits are 0. */
void packed_plan(plan *out, const tensor *t);

#endif
