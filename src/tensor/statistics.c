#include "tensor/statistics.h"

#include "number/cast.h"

#include <math.h>

enum { BLOCK = 512, PASSES = 3 };

/* Walks the values in blocks of doubles. Each value of a block stands for `weight` of the tensor's.
 */
typedef struct walk {
    context *cx;
    number_run run;
    unsigned pass;
    uint64_t done;
    /* Doubles cannot tell large 64-bit integers apart, so those are measured from `origin`. */
    bool is_wide;
    uint64_t origin;
    const uint8_t *source;
    size_t count;
    uint64_t weight;
    double values[BLOCK];
} walk;

static bool next_block(walk *w) {
    static const uint8_t zero[8] = {0};
    const number_run *run = &w->run;
    if (w->done == run->count || failed(w->cx)) {
        w->done = 0;
        w->pass++;
        return false;
    }
    if (w->done < run->stored) {
        w->source = run->data + w->done * run_width(run);
        w->count = (size_t)least(run->stored - w->done, BLOCK);
        w->weight = 1;
    } else {
        w->source = run->stored ? run->data + (run->stored - 1) * run_width(run) : zero;
        w->count = 1;
        w->weight = run->count - run->stored;
    }
    if (w->is_wide) {
        for (size_t i = 0; i < w->count; i++) {
            w->values[i] = (double)(load_uint(w->source + i * 8, 8) - w->origin);
        }
    } else {
        number_widen(run->type, w->source, w->count, w->values);
    }
    w->done += w->count * w->weight;
    progress_note(w->cx, w->pass * run->stored + least(w->done, run->stored), PASSES * run->stored);
    return true;
}

static void find_integer_range(walk *w, statistics *stats) {
    /* With the sign bit flipped, signed values order as unsigned ones. */
    uint64_t flip = w->run.type == NUMBER_INT64 ? UINT64_C(1) << 63 : 0;
    uint64_t low = UINT64_MAX;
    uint64_t high = 0;
    while (next_block(w)) {
        for (size_t i = 0; i < w->count; i++) {
            uint64_t value = load_uint(w->source + i * 8, 8);
            low = least(low, value ^ flip);
            high = greatest(high, value ^ flip);
            stats->zeros += value == 0 ? w->weight : 0;
        }
    }
    stats->min = low ^ flip;
    stats->max = high ^ flip;
}

static void find_range(walk *w, statistics *stats) {
    size_t width = run_width(&w->run);
    double low = INFINITY;
    double high = -INFINITY;
    while (next_block(w)) {
        for (size_t i = 0; i < w->count; i++) {
            double value = w->values[i];
            if (!isfinite(value)) {
                *(isnan(value) ? &stats->nan : &stats->inf) += w->weight;
                continue;
            }
            if (value < low) {
                low = value;
                stats->min = load_uint(w->source + i * width, width);
            }
            if (value > high) {
                high = value;
                stats->max = load_uint(w->source + i * width, width);
            }
            stats->zeros += value == 0 ? w->weight : 0;
        }
    }
}

/* The sum of the finite values times `scale`, which also go into the histogram. */
static long double sum_and_bin(walk *w, double scale, double low, double high, statistics *stats) {
    long double total = 0;
    while (next_block(w)) {
        long double sum = 0;
        for (size_t i = 0; i < w->count; i++) {
            double value = w->values[i] * scale;
            if (isfinite(value)) {
                size_t bin = (size_t)((value - low) / (high - low) * (double)TENCONV_HISTOGRAM_BINS);
                stats->histogram[least(bin, TENCONV_HISTOGRAM_BINS - 1)] += w->weight;
                sum += value;
            }
        }
        total += sum * (long double)w->weight;
    }
    return total;
}

static double variance(walk *w, double scale, double mean, uint64_t count) {
    long double squares = 0;
    long double drift = 0; /* what rounding the mean left over */
    while (next_block(w)) {
        double block_squares = 0;
        double block_drift = 0;
        for (size_t i = 0; i < w->count; i++) {
            double distance = isfinite(w->values[i]) ? w->values[i] * scale - mean : 0;
            block_squares += distance * distance;
            block_drift += distance;
        }
        squares += block_squares * (long double)w->weight;
        drift += block_drift * (long double)w->weight;
    }
    return fmax(0, (double)((squares - drift * drift / (long double)count) / (long double)count));
}

void tensor_statistics(context *cx, const tensor *t, statistics *stats) {
    number_type type = t->dtype->number;
    walk w = {.cx = cx,
              .run = tensor_numbers(t),
              .is_wide = type == NUMBER_INT64 || type == NUMBER_UINT64};
    *stats = (statistics){0};
    (w.is_wide ? find_integer_range : find_range)(&w, stats);
    stats->finite = t->count - stats->nan - stats->inf;
    if (stats->finite == 0 || failed(cx)) {
        return;
    }
    w.origin = stats->min;
    double low = w.is_wide ? 0 : number_to_double(type, &stats->min);
    double high = w.is_wide ? (double)(stats->max - w.origin) : number_to_double(type, &stats->max);
    if (low == high) {
        stats->mean = number_to_double(type, &stats->min);
        stats->histogram[TENCONV_HISTOGRAM_BINS / 2] = stats->finite; /* as NumPy places it */
        return;
    }
    /* A power of two brings the values near 1, exactly, so that no square overflows or vanishes. */
    int exponent = ilogb(fmax(fabs(low), fabs(high)));
    double scale = ldexp(1, exponent < -1000 ? 1000 : exponent > 1000 ? -1000 : -exponent);
    long double mean = sum_and_bin(&w, scale, low * scale, high * scale, stats) / stats->finite;
    long double origin = type == NUMBER_INT64 ? (long double)(int64_t)w.origin : w.origin;
    stats->mean = (double)(mean / scale + (w.is_wide ? origin : 0));
    stats->std = sqrt(variance(&w, scale, (double)mean, stats->finite)) / scale;
}
