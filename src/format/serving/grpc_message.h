/* What the reader and the writer of ModelInferRequest and ModelInferResponse share. */
#ifndef FORMAT_SERVING_GRPC_MESSAGE_H
#define FORMAT_SERVING_GRPC_MESSAGE_H

#include "protobuf/dialect.h"
#include "tensor/dtype.h"

/* Field numbers: of both messages, then of a request and of a response. */
enum { GRPC_PARAMETERS = 4, GRPC_TENSORS = 5 };
enum { GRPC_WANTED_OUTPUTS = 6, GRPC_RAW_INPUTS = 7, GRPC_RAW_OUTPUTS = 6 };

/* Of proto/inference.proto. */
extern const dialect grpc_dialect;

/* The metadata's keys for the fields from 1 on. */
enum { GRPC_METADATA = 3 };
extern const char *const grpc_metadata_keys[GRPC_METADATA];

/* raw_input_contents or raw_output_contents. */
const field *grpc_raw_field(const message *root);

/* The list of InferTensorContents for one of the protocol's dtypes; NULL if it is always raw. */
const field *grpc_list_of(const dtype *type);

#endif
