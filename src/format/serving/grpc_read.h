/* Reads a ModelInferRequest or a ModelInferResponse, in any syntax. */
#ifndef FORMAT_SERVING_GRPC_READ_H
#define FORMAT_SERVING_GRPC_READ_H

#include "format/format.h"

bool read_grpc(const reading *r);

/* The InferTensor that `t` was read from, or NULL. */
const message *grpc_origin(const tensor *t);

#endif
