#ifndef TRANSFORM_CAST_H
#define TRANSFORM_CAST_H

#include "tensor/tensor.h"

/* Converts the values into memory of their own, rounding once, or fails at the first that `to`
 * cannot hold. A short list stays short, but with `will_expand` all of it must fit max_tensor. */
bool tensor_cast(context *cx, tensor *t, const dtype *to, bool will_expand);

#endif
