/* The dtype of an embedding in base64. The answer never names it: it is float32, unless the request
 * asked for a smaller one, as vLLM's embed_dtype does. */
#ifndef FORMAT_SERVING_EMBEDDING_DTYPE_H
#define FORMAT_SERVING_EMBEDDING_DTYPE_H

#include "tensor/tensor.h"

/* By the bytes of one embedding, which stands `at` that place. If they cannot well be float32, the
 * option `dtype` must say what they are. NULL after an error. */
const dtype *embedding_dtype(context *cx, span bytes, const uint8_t *at, const tensor_hints *hints);

#endif
