#include "tensor/statistics_loops.h"

moments avx2_block_measure(const block *b, const ruler *by, uint64_t weight, uint64_t *histogram) {
    return measure_block(b, by, weight, histogram);
}
