#ifndef FORMAT_TENSORFLOW_GRAPH_DIALECT_H
#define FORMAT_TENSORFLOW_GRAPH_DIALECT_H

#include "protobuf/dialect.h"

/* Of proto/graph.proto. */
extern const dialect graph_dialect;

#endif
