#ifndef FORMAT_SERVING_PREDICT_DIALECT_H
#define FORMAT_SERVING_PREDICT_DIALECT_H

#include "protobuf/dialect.h"

/* Of proto/predict.proto. */
extern const dialect predict_dialect;

#endif
