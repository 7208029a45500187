/* What a reader offers if its tensors are columns of the same rows, and it can give those a batch
 * at a time. An operation then needs memory for one batch, however many rows there are. */
#ifndef TENSOR_BATCHES_H
#define TENSOR_BATCHES_H

#include "tensor/tensor.h"

/* Where the next batch starts. {0} is the first row. */
typedef struct batch_cursor {
    uint64_t row;
    uint64_t offset; /* the reader's own */
} batch_cursor;

/* A batch ends with the row that reaches either of these. Neither is 0. */
typedef struct batch_limit {
    uint64_t rows;  /* for a table in which a row costs memory even in the columns that it lacks */
    uint64_t bytes; /* of input */
} batch_limit;

typedef struct row_batches {
    uint64_t rows;  /* of all batches */
    uint64_t bytes; /* that those take in the input */
    /* `tensors` are copies of some that were listed. Gives each the dtype, the shape and the values
     * of the batch at the cursor, and moves that on. Only the first dimension differs from the
     * whole tensor's, and a ragged column stays ragged. It passes over those that cannot be loaded
     * at all. */
    bool (*take)(context *cx, struct row_batches *self, batch_limit limit, batch_cursor *at,
                 tensor *tensors, size_t count);

    /* For text, whose dtypes depend on all rows and on the options; else NULL. It is called once,
     * before `take`, with each tensor's hints. Afterwards a tensor's
     * `load` gives its shape, or its error, without holding its values. */
    bool (*settle)(context *cx, struct row_batches *self, batch_limit limit, const tensor *tensors,
                   const tensor_hints *hints, size_t count);
    /* Optional: whether a listed tensor is a column at all. If one that is wanted is not, all are
     * loaded whole. */
    bool (*has_rows)(const tensor *t);
    bool prefers_whole; /* batches would cost further passes, and the whole columns fit easily */
} row_batches;

#endif
