#include "tensor/statistics_moments.h"
#include "tensor/statistics_range.h"

block_range avx2_block_find_range(const block *b) {
    return find_block_range(b);
}

moments avx2_block_measure(const block *b, const ruler *by, uint64_t weight, uint64_t *histogram) {
    return measure_block(b, by, weight, histogram);
}
