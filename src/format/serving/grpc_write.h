/* Writes a ModelInferRequest or a ModelInferResponse, in any syntax. */
#ifndef FORMAT_SERVING_GRPC_WRITE_H
#define FORMAT_SERVING_GRPC_WRITE_H

#include "format/format.h"

bool write_grpc(writing *w);

#endif
