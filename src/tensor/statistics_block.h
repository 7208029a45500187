/* What statistics need of one block of values. No result depends on another block. */
#ifndef TENSOR_STATISTICS_BLOCK_H
#define TENSOR_STATISTICS_BLOCK_H

#include "base/cpu.h"
#include "number/type.h"
#include "tenconv.h"

enum { STATISTICS_BLOCK = 2048 };

typedef struct block {
    number_type type;
    const uint8_t *data;
    size_t count; /* from 1 to STATISTICS_BLOCK */
} block;

/* A key orders as its value does: see block_key. Without finite values, `low` is above `high`. */
typedef struct block_range {
    uint64_t low, high;
    size_t zeros, nan, inf;
} block_range;

#define KEY_INFINITE (UINT64_MAX - 1)
#define KEY_NAN UINT64_MAX

/* Of one value. -0 has the key of 0. Only for floats do KEY_INFINITE and KEY_NAN mean that. */
uint64_t block_key(const block *b, size_t index);

block_range block_find_range(cpu_level cpu, const block *b);
block_range avx2_block_find_range(const block *b);

/* How the values of a tensor are measured, once their range is known. */
typedef struct ruler {
    uint64_t origin; /* of 64-bit integers, which doubles cannot tell apart when they are large */
    double scale; /* a power of two that brings them near 1, so no square overflows or vanishes */
    double low, high; /* so measured; they differ */
    bool are_finite;  /* all of them */
} ruler;

/* Of finite values, as the ruler measures them. */
typedef struct moments {
    uint64_t count;
    long double sum;
    long double centre;  /* how far their mean is above `low` */
    long double squares; /* of their distances from their mean */
} moments;

/* Also counts each value `weight` times in `histogram`. */
moments block_measure(cpu_level cpu, const block *b, const ruler *by, uint64_t weight,
                      uint64_t *histogram);
moments avx2_block_measure(const block *b, const ruler *by, uint64_t weight, uint64_t *histogram);

static inline bool is_wide_integer(number_type type) {
    return type == NUMBER_INT64 || type == NUMBER_UINT64;
}

#endif
