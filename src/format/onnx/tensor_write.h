/* Writes ONNX's TensorProto. A short list stays short until the pump writes it. */
#ifndef FORMAT_ONNX_TENSOR_WRITE_H
#define FORMAT_ONNX_TENSOR_WRITE_H

#include "format/format.h"

/* `w->format` has the labels and the root of onnx. The first writes binary, and the second
 * ProtoJSON or text format. */
bool onnx_write_tensor(writing *w);
bool onnx_write_text(writing *w);

#endif
