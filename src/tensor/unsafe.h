#ifndef TENSOR_UNSAFE_H
#define TENSOR_UNSAFE_H

#include "tensor/tensor.h"

/* Whether JavaScript would round one of its integers. */
bool tensor_has_unsafe_integers(context *cx, const tensor *t);

#endif
