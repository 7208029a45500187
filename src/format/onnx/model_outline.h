/* Telling an ONNX model from a TensorProto, as which many would parse: the IR version stands where
 * the dtype does, the graph where int_val does, and the operator sets where string_val does. */
#ifndef FORMAT_ONNX_MODEL_OUTLINE_H
#define FORMAT_ONNX_MODEL_OUTLINE_H

#include "format/outline.h"

bool outline_is_onnx_model(const outline *fields);

#endif
