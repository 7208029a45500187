#include "format/tensorflow/graph_dialect.h"

#include "format/signature/signature_def.h"
#include "values/tensor_dialect.h"

const dialect graph_dialect = {.partial_package = "tensorflow.graph",
                               .imports = {&tensor_dialect, &signature_dialect}};
