/* A ragged column: a vector NAME, and beside it the vector NAME/row_lengths, which says how many
 * of its values each row has. Row lengths may be of any integer dtype, and a short list. */
#ifndef TENSOR_RAGGED_H
#define TENSOR_RAGGED_H

#include "tensor/tensor.h"

#define ROW_LENGTHS "row_lengths"

/* Whether `name` is COLUMN/row_lengths, perhaps with a #2 after it. If so, gives the column's. */
bool name_is_of_lengths(span name, span *column);

/* Whether it is a vector of integers. */
bool may_be_lengths(const tensor *t);

uint64_t row_length_at(const tensor *lengths, uint64_t row);

/* How many values the rows from `start` up to `end` have. */
uint64_t values_in_rows(const tensor *lengths, uint64_t start, uint64_t end);

/* The rows that the values at `count` rising `places` are in. */
void rows_of_places(const tensor *lengths, const uint64_t *places, size_t count, uint64_t *rows);

/* How many rows a loaded tensor has, which is no scalar. */
static inline uint64_t tensor_row_count(const tensor *t) {
    return t->row_lengths ? t->row_lengths->count : (uint64_t)t->shape.dims[0];
}

#endif
