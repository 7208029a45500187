/* Two passes over fixed blocks, whose results are merged in order. */
#include "tensor/statistics.h"

#include "number/cast.h"
#include "tensor/statistics_block.h"

#include <math.h>

/* What a short list implies is a last block of one value, which stands for `weight` of them. */
typedef struct piece {
    block values;
    uint64_t first, weight;
} piece;

static uint64_t piece_count(const tensor *t) {
    return (t->stored + STATISTICS_BLOCK - 1) / STATISTICS_BLOCK + (t->stored < t->count);
}

static piece piece_at(const tensor *t, uint64_t index) {
    static const uint8_t zero[8] = {0};
    const uint8_t *data = t->data;
    number_type type = t->dtype->number;
    size_t width = dtype_size(t->dtype);
    uint64_t first = index * STATISTICS_BLOCK;
    if (first < t->stored) {
        size_t count = (size_t)least(t->stored - first, STATISTICS_BLOCK);
        return (piece){{type, data + first * width, count}, first, 1};
    }
    const uint8_t *last = t->stored ? data + (t->stored - 1) * width : zero;
    return (piece){{type, last, 1}, t->stored, t->count - t->stored};
}

/* Counts the `count` values of a piece that have `key`, and notes the first few. */
static void note_places(const piece *p, uint64_t key, size_t count, uint64_t *total,
                        uint64_t *places) {
    uint64_t noted = *total;
    *total += count * p->weight;
    uint64_t wanted = least(*total, TENCONV_PLACES);
    for (size_t i = 0; i < p->values.count && noted < wanted; i++) {
        uint64_t copies = block_key(&p->values, i) == key ? p->weight : 0;
        for (uint64_t copy = 0; copy < copies && noted < wanted; copy++) {
            places[noted++] = p->first + i + copy;
        }
    }
}

/* A key, and the first piece that has it. */
typedef struct extreme {
    uint64_t key, piece;
} extreme;

static uint64_t locate(const tensor *t, extreme wanted, uint64_t *value) {
    piece p = piece_at(t, wanted.piece);
    size_t width = dtype_size(t->dtype);
    size_t i = 0;
    while (i + 1 < p.values.count && block_key(&p.values, i) != wanted.key) {
        i++;
    }
    *value = load_uint(p.values.data + i * width, width);
    return p.first + i;
}

static void find_range(context *cx, const tensor *t, statistics *stats) {
    extreme low = {UINT64_MAX, 0};
    extreme high = {0, 0};
    uint64_t pieces = piece_count(t);
    for (uint64_t i = 0; i < pieces && !failed(cx); i++) {
        piece p = piece_at(t, i);
        block_range range = block_find_range(&p.values);
        low = range.low < low.key ? (extreme){range.low, i} : low;
        high = range.high > high.key ? (extreme){range.high, i} : high;
        stats->zeros += range.zeros * p.weight;
        note_places(&p, KEY_NAN, range.nan, &stats->nan, stats->nan_at);
        note_places(&p, KEY_INFINITE, range.inf, &stats->inf, stats->inf_at);
        progress_note(cx, i, 3 * pieces);
    }
    stats->finite = t->count - stats->nan - stats->inf;
    if (stats->finite) {
        stats->min_at = locate(t, low, &stats->min);
        stats->max_at = locate(t, high, &stats->max);
    }
}

/* By the formula of Chan, Golub and LeVeque. */
static void merge(moments *all, moments part) {
    if (part.count == 0) {
        return;
    }
    long double total = all->count + part.count;
    long double gap = part.centre - all->centre;
    all->squares += part.squares + gap * gap * all->count * part.count / total;
    all->centre += gap * (part.count / total);
    all->sum += part.sum;
    all->count += part.count;
}

static moments measure(context *cx, const tensor *t, const ruler *by, uint64_t *histogram) {
    moments all = {0};
    uint64_t pieces = piece_count(t);
    for (uint64_t i = 0; i < pieces && !failed(cx); i++) {
        piece p = piece_at(t, i);
        merge(&all, block_measure(&p.values, by, p.weight, histogram));
        progress_note(cx, pieces + 2 * (i + 1), 3 * pieces);
    }
    return all;
}

void tensor_statistics(context *cx, const tensor *t, statistics *stats) {
    *stats = (statistics){0};
    find_range(cx, t, stats);
    if (stats->finite == 0 || failed(cx)) {
        return;
    }
    number_type type = t->dtype->number;
    bool is_wide = is_wide_integer(type);
    double low = is_wide ? 0 : number_to_double(type, &stats->min);
    double high = is_wide ? (double)(stats->max - stats->min) : number_to_double(type, &stats->max);
    if (low == high) {
        stats->mean = number_to_double(type, &stats->min);
        stats->histogram[TENCONV_HISTOGRAM_BINS / 2] = stats->finite; /* as NumPy places it */
        return;
    }
    int exponent = ilogb(fmax(fabs(low), fabs(high)));
    double scale = ldexp(1, exponent < -1000 ? 1000 : exponent > 1000 ? -1000 : -exponent);
    ruler by = {stats->min, scale, low * scale, high * scale, stats->finite == t->count};
    moments all = measure(cx, t, &by, stats->histogram);
    long double origin = type == NUMBER_INT64 ? (long double)(int64_t)by.origin : by.origin;
    stats->mean = (double)(all.sum / stats->finite / scale + (is_wide ? origin : 0));
    stats->std = sqrt(fmax(0, (double)(all.squares / stats->finite))) / scale;
}
