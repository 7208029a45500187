/* block_measure, to be compiled once for each level of processor. The loops go by groups of a fixed
 * size, which lets the compiler use vectors, and gives the same bits at any width. */
#ifndef TENSOR_STATISTICS_LOOPS_H
#define TENSOR_STATISTICS_LOOPS_H

#include "number/cast.h"
#include "tensor/statistics_block.h"

#include <math.h>

enum { STRIDE = 8, BINS = TENCONV_HISTOGRAM_BINS };

/* Out of line, or the compiler forgets that the two do not overlap. */
__attribute__((noinline, unused)) static void scale_floats(const uint8_t *restrict floats,
                                                           double scale, double *restrict values) {
    for (size_t i = 0; i < STATISTICS_BLOCK; i++) {
        float value;
        memcpy(&value, floats + i * sizeof value, sizeof value);
        values[i] = value * scale;
    }
}

/* Puts the finite values in `values`, as the ruler measures them, and returns how many. */
static inline size_t take_finite(const block *b, const ruler *by, double *restrict values) {
    const double scale = by->scale;
    if (b->type == NUMBER_FLOAT32 && b->count == STATISTICS_BLOCK && by->are_finite) {
        scale_floats(b->data, scale, values);
        return b->count;
    }
    if (is_wide_integer(b->type)) {
        for (size_t i = 0; i < b->count; i++) {
            values[i] = (double)(load_uint(b->data + i * 8, 8) - by->origin) * scale;
        }
        return b->count;
    }
    number_widen(b->type, b->data, b->count, values);
    if (b->count == STATISTICS_BLOCK && by->are_finite) {
        for (size_t i = 0; i < STATISTICS_BLOCK; i++) {
            values[i] *= scale;
        }
        return b->count;
    }
    size_t kept = 0;
    for (size_t i = 0; i < b->count; i++) {
        values[kept] = values[i] * scale;
        kept += isfinite(values[kept]) != 0;
    }
    return kept;
}

/* Doubles have bits to spare for the sum of a narrower type, but not for their own. */
static inline long double add_up(const double *values, size_t count, bool has_spare_bits) {
    double sums[STRIDE] = {0};
    size_t i = 0;
    for (; has_spare_bits && count == STATISTICS_BLOCK && i < count; i += STRIDE) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < STRIDE; lane++) {
            sums[lane] += values[i + lane];
        }
    }
    long double sum = 0;
    for (size_t lane = 0; lane < STRIDE; lane++) {
        sum += sums[lane];
    }
    for (; i < count; i++) {
        sum += values[i];
    }
    return sum;
}

/* `values` is padded to whole groups with `mean`, which adds nothing. */
static inline void add_spread(const double *values, double mean, const ruler *by, moments *found) {
    double squares[STRIDE] = {0};
    double drifts[STRIDE] = {0}; /* what rounding the mean left over */
    for (size_t i = 0; i < found->count; i += STRIDE) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < STRIDE; lane++) {
            double distance = values[i + lane] - mean;
            squares[lane] += distance * distance;
            drifts[lane] += distance;
        }
    }
    long double drift = 0;
    for (size_t lane = 0; lane < STRIDE; lane++) {
        found->squares += squares[lane];
        drift += drifts[lane];
    }
    found->squares -= drift * drift / found->count;
    found->centre = (long double)mean - by->low + drift / found->count;
}

/* The last bin has both its edges. A file may change under its reader, so both ends are checked. */
static inline int32_t bin_at(double place, double first, double last) {
    place = place > first ? place : first;
    return (int32_t)(place < last ? place : last);
}

/* Each lane has its own counters, since neighbours often fall in one bin. */
static inline void add_to_bins(const double *values, size_t count, const ruler *by, uint64_t weight,
                               uint64_t *histogram) {
    const double low = by->low;
    const double bin_width = (by->high - low) / (double)BINS;
    /* Constants would be turned into branches, and these into vector minima and maxima. */
    const double first = bin_width * 0, last = first + BINS - 1;
    uint32_t counts[STRIDE][BINS] = {{0}};
    int32_t bins[STATISTICS_BLOCK];
    for (size_t i = 0; i < count; i += STRIDE) {
        for (size_t lane = 0; lane < STRIDE; lane++) {
            bins[i + lane] = bin_at((values[i + lane] - low) / bin_width, first, last);
        }
    }
    size_t i = 0;
    for (; i + STRIDE <= count; i += STRIDE) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < STRIDE; lane++) {
            counts[lane][bins[i + lane]]++;
        }
    }
    for (; i < count; i++) {
        counts[0][bins[i]]++;
    }
    for (size_t bin = 0; bin < BINS; bin++) {
        uint64_t total = 0;
        for (size_t lane = 0; lane < STRIDE; lane++) {
            total += counts[lane][bin];
        }
        histogram[bin] += total * weight;
    }
}

static inline moments measure_block(const block *b, const ruler *by, uint64_t weight,
                                    uint64_t *histogram) {
    double values[STATISTICS_BLOCK + STRIDE];
    size_t count = take_finite(b, by, values);
    moments found = {.count = count};
    if (count == 0) {
        return found;
    }
    found.sum = add_up(values, count, number_traits_of(b->type)->size < sizeof(double));
    double mean = (double)(found.sum / count);
    for (size_t lane = 0; lane < STRIDE; lane++) {
        values[count + lane] = mean;
    }
    add_spread(values, mean, by, &found);
    add_to_bins(values, count, by, weight, histogram);
    found.count *= weight;
    found.sum *= weight;
    found.squares *= weight;
    return found;
}

#endif
