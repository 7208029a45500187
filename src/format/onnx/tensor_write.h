/* Writes ONNX's TensorProto in binary. A short list stays short until the pump writes it. */
#ifndef FORMAT_ONNX_TENSOR_WRITE_H
#define FORMAT_ONNX_TENSOR_WRITE_H

#include "format/format.h"

/* `w->format` has the labels and the root of onnx. */
bool onnx_write_tensor(writing *w);

#endif
