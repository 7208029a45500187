/* The loops go by groups of a fixed size, which lets the compiler use vectors. */
#include "number/cast.h"
#include "tensor/statistics_block.h"

#include <math.h>

enum { LANES = 4, BINS = TENCONV_HISTOGRAM_BINS };

/* Puts the finite values in `values`, as the ruler measures them, and returns how many. */
static size_t take_finite(const block *b, const ruler *by, double *restrict values) {
    const double scale = by->scale;
    if (b->type == NUMBER_FLOAT32 && b->count == STATISTICS_BLOCK && by->are_finite) {
        for (size_t i = 0; i < STATISTICS_BLOCK; i++) {
            float value;
            memcpy(&value, b->data + i * sizeof value, sizeof value);
            values[i] = value * scale;
        }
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
static long double add_up(const double *values, size_t count, bool has_spare_bits) {
    double sums[LANES] = {0};
    size_t i = 0;
    for (; has_spare_bits && count == STATISTICS_BLOCK && i < count; i += LANES) {
#pragma GCC unroll 2
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[lane] += values[i + lane];
        }
    }
    long double sum = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        sum += sums[lane];
    }
    for (; i < count; i++) {
        sum += values[i];
    }
    return sum;
}

/* `values` is padded to whole groups with `mean`, which adds nothing. */
static void add_spread(const double *values, double mean, const ruler *by, moments *found) {
    double squares[LANES] = {0};
    double drifts[LANES] = {0}; /* what rounding the mean left over */
    for (size_t i = 0; i < found->count; i += LANES) {
#pragma GCC unroll 2
        for (size_t lane = 0; lane < LANES; lane++) {
            double distance = values[i + lane] - mean;
            squares[lane] += distance * distance;
            drifts[lane] += distance;
        }
    }
    long double drift = 0;
    for (size_t lane = 0; lane < LANES; lane++) {
        found->squares += squares[lane];
        drift += drifts[lane];
    }
    found->squares -= drift * drift / found->count;
    found->centre = (long double)mean - by->low + drift / found->count;
}

/* The last bin has both its edges. A file may change under its reader, so both ends are checked. */
static inline int32_t bin_at(double place) {
    place = place > 0 ? place : 0;
    return (int32_t)(place < BINS - 1 ? place : BINS - 1);
}

/* Each lane has its own counters, since neighbours often fall in one bin. */
static void add_to_bins(const double *values, size_t count, const ruler *by, uint64_t weight,
                        uint64_t *histogram) {
    const double low = by->low;
    const double bin_width = (by->high - low) / (double)BINS;
    uint32_t counts[LANES][BINS] = {{0}};
    size_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        int32_t bins[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            bins[lane] = bin_at((values[i + lane] - low) / bin_width);
        }
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LANES; lane++) {
            counts[lane][bins[lane]]++;
        }
    }
    for (; i < count; i++) {
        counts[0][bin_at((values[i] - low) / bin_width)]++;
    }
    for (size_t bin = 0; bin < BINS; bin++) {
        uint64_t total = 0;
        for (size_t lane = 0; lane < LANES; lane++) {
            total += counts[lane][bin];
        }
        histogram[bin] += total * weight;
    }
}

moments block_measure(const block *b, const ruler *by, uint64_t weight, uint64_t *histogram) {
    double values[STATISTICS_BLOCK + LANES];
    size_t count = take_finite(b, by, values);
    moments found = {.count = count};
    if (count == 0) {
        return found;
    }
    found.sum = add_up(values, count, number_traits_of(b->type)->size < sizeof(double));
    double mean = (double)(found.sum / count);
    for (size_t lane = 0; lane < LANES; lane++) {
        values[count + lane] = mean;
    }
    add_spread(values, mean, by, &found);
    add_to_bins(values, count, by, weight, histogram);
    found.count *= weight;
    found.sum *= weight;
    found.squares *= weight;
    return found;
}
