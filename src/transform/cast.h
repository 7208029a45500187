#ifndef TRANSFORM_CAST_H
#define TRANSFORM_CAST_H

#include "tensor/tensor.h"

/* Converts the values, rounding once, or fails at the first that `to` cannot hold. Both dtypes have
 * a fixed size. A short list stays short. */
bool tensor_cast(context *cx, tensor *t, const dtype *to);

#endif
