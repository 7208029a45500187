#ifndef TENSOR_STATISTICS_H
#define TENSOR_STATISTICS_H

#include "number/statistics_block.h"
#include "tensor/tensor.h"

typedef struct statistics {
    uint64_t finite, nan, inf, zeros;
    /* Of the finite values, where there are any. `min` and `max` are values of the tensor's type.
     */
    uint64_t min, max;
    double mean, std;
    uint64_t histogram[TENCONV_HISTOGRAM_BINS];
    /* The first of each, counted in row-major order. */
    uint64_t min_at, max_at;
    uint64_t nan_at[TENCONV_PLACES], inf_at[TENCONV_PLACES];
} statistics;

static inline bool has_statistics(const dtype *type) {
    return dtype_size(type) != 0;
}

/* For numbers and bools. Complex values have no order, so they get only the counts and places, and
 * `finite` is 0. A short list counts as all that it stands for, without being
 * expanded. Deferred values are not held. */
void tensor_statistics(context *cx, const tensor *t, statistics *stats);

/* The same for a tensor that comes in parts. Start with {0}, add the range of each part in their
 * order, then the spread of each, and finish. Of deferred parts it takes only those of encoded.h.
 */
typedef struct statistics_tally {
    statistics found; /* after the ranges, all but the mean, the deviation and the histogram */
    number_type type;
    uint64_t count, low_key, high_key;
    moments sums;
} statistics_tally;

void statistics_add_range(context *cx, statistics_tally *tally, const tensor *part);
void statistics_add_spread(context *cx, statistics_tally *tally, const tensor *part);
const statistics *statistics_finish(statistics_tally *tally);

#endif
