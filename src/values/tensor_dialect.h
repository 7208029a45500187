#ifndef VALUES_TENSOR_DIALECT_H
#define VALUES_TENSOR_DIALECT_H

#include "protobuf/dialect.h"

/* Of proto/tensor.proto and proto/types.proto. */
extern const dialect tensor_dialect;

#endif
