#ifndef TENSOR_STATISTICS_H
#define TENSOR_STATISTICS_H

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

/* For real numbers and bools. A short list counts as all that it stands for, without being
 * expanded. */
void tensor_statistics(context *cx, const tensor *t, statistics *stats);

#endif
