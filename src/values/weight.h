#ifndef VALUES_WEIGHT_H
#define VALUES_WEIGHT_H

#include "tensor/tensor.h"

/* A sum over up to 2^63 elements. */
__extension__ typedef unsigned __int128 wide_size;

/* What `count` elements, the stored ones or all, weigh against max_tensor. A string or a message
 * counts its bytes + 8. */
uint64_t tensor_weight(const tensor *t, uint64_t count);

/* The size of all the values as tensor_content. */
wide_size tensor_content_size(const tensor *t);

#endif
