/* The values of an embeddings answer: a list of numbers, or base64, for each item. */
#ifndef FORMAT_SERVING_EMBEDDING_ROWS_H
#define FORMAT_SERVING_EMBEDDING_ROWS_H

#include "tensor/tensor.h"
#include "json/lexer.h"

typedef struct embedding_rows {
    json reader;
    const uint8_t *const *places; /* of each row's values, in the tensor's order */
    size_t count;
} embedding_rows;

/* The `load` of a tensor whose reader_data is one. */
bool embedding_rows_load(context *cx, tensor *t, const tensor_hints *hints);

#endif
