/* One tensor's part of a batch of rows. What is known here of the rows before it lets a transform
 * do to the part what it would have done to the whole tensor. */
#ifndef READ_BATCH_PART_H
#define READ_BATCH_PART_H

#include "transform/transform.h"

typedef struct batch_part {
    context *owner; /* for what later batches need */

    /* Of the axis that a slice cuts: the tensor's first, or the rows of a ragged column. */
    uint64_t axis_length, axis_start;
    uint64_t kept_before;  /* entries of the first axis that the slice took from earlier batches */
    const tensor *lengths; /* of a ragged column, as the reader gave them for this batch */
    bool has_values;       /* in any batch */

    /* What the tensor's first element was unpacked to. The dtype is NULL until then. */
    const dtype *element_type;
    shape element_shape;
    /* It has no strings to unpack, though other batches do, so its dtype and rank mean nothing. */
    bool is_blank;
} batch_part;

/* Whether it keeps rows in their order, and cuts no other axis. */
bool slice_fits_batches(const option_value *slice);

/* The slice that takes the same rows from this part. NULL for lack of memory. */
const option_value *batch_part_slice(context *cx, const batch_part *part,
                                     const option_value *slice);

/* The size of the whole tensor's first axis after the slice. */
uint64_t batch_part_all_rows(const batch_part *part, const option_value *slice);

/* Applies `unpack`, and holds the elements to the first of the whole tensor. */
bool batch_part_unpack(batch_part *part, const transform *unpack, const transforming *how,
                       tensor *t);

#endif
