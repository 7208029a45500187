#ifndef FORMAT_SERVING_OIP_DTYPES_H
#define FORMAT_SERVING_OIP_DTYPES_H

#include "format/format.h"

/* The Open Inference Protocol's datatypes, over REST and gRPC. */
extern const dtype_labels oip_labels;

#endif
