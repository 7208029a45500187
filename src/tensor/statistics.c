/* Two passes over fixed blocks, whose results are merged in order. */
#include "tensor/statistics.h"

#include "base/blocks.h"
#include "base/scope.h"
#include "number/cast.h"
#include "number/kernels.h"
#include "number/statistics_block.h"
#include "tensor/encoded.h"
#include "tensor/window.h"

#include <math.h>

enum { GROUP = 32 }; /* pieces that one thread takes at a time */

/* What a short list implies is a last block of one value, which stands for `weight` of them. */
typedef struct piece {
    block values;
    uint64_t first, weight;
} piece;

static uint64_t piece_count(const tensor *t) {
    return (t->stored + STATISTICS_BLOCK - 1) / STATISTICS_BLOCK + (t->stored < t->count);
}

/* An encoded tensor's piece is decoded into this each time, which is faster than to hold all the
 * values: they stay in the nearest cache. */
typedef struct piece_room {
    uint8_t bytes[STATISTICS_BLOCK * sizeof(float)];
} piece_room;

static piece stored_piece_at(const tensor *t, uint64_t index, piece_room *room) {
    static const uint8_t zero[16] = {0};
    const uint8_t *data = t->data;
    number_type type = t->dtype->number;
    size_t width = dtype_size(t->dtype);
    uint64_t first = index * STATISTICS_BLOCK;
    if (first < t->stored) {
        size_t count = (size_t)least(t->stored - first, STATISTICS_BLOCK);
        if (t->deferred) {
            encoded_copy(t, first, count, room->bytes);
        }
        return (piece){{type, t->deferred ? room->bytes : data + first * width, count}, first, 1};
    }
    const uint8_t *last = t->stored ? data + (t->stored - 1) * width : zero;
    return (piece){{type, last, 1}, t->stored, t->count - t->stored};
}

/* A real number that is counted as this complex one is: NaN if either part is, else infinite if
 * either is, else 0 if both are. */
static float stand_in(number_type type, const uint8_t *value, size_t width) {
    double real = number_to_double(type, value);
    double imaginary = number_to_double(type, value + width / 2);
    if (isnan(real) || isnan(imaginary)) {
        return NAN;
    }
    return isinf(real) || isinf(imaginary) ? INFINITY : (float)(real != 0 || imaginary != 0);
}

static piece piece_at(const tensor *t, uint64_t index, piece_room *room) {
    piece p = stored_piece_at(t, index, room);
    if (t->dtype->kind != KIND_COMPLEX) {
        return p;
    }
    size_t width = dtype_size(t->dtype);
    for (size_t i = 0; i < p.values.count; i++) {
        float value = stand_in(p.values.type, p.values.data + i * width, width);
        memcpy(room->bytes + i * sizeof value, &value, sizeof value);
    }
    p.values = (block){NUMBER_FLOAT32, room->bytes, p.values.count};
    return p;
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
    piece_room room;
    piece p = piece_at(t, wanted.piece, &room);
    size_t width = dtype_size(t->dtype);
    size_t i = 0;
    while (i + 1 < p.values.count && block_key(&p.values, i) != wanted.key) {
        i++;
    }
    *value = load_uint(p.values.data + i * width, width);
    return p.first + i;
}

typedef struct range_tally {
    extreme low, high;
    uint64_t zeros, nan, inf;
    uint64_t nan_at[TENCONV_PLACES], inf_at[TENCONV_PLACES];
} range_tally;

typedef struct spread_tally {
    moments sums;
    uint64_t histogram[TENCONV_HISTOGRAM_BINS];
} spread_tally;

_Static_assert(sizeof(range_tally) <= FOLD_RESULT_BYTES &&
                   sizeof(spread_tally) <= FOLD_RESULT_BYTES,
               "each is a group's result");

/* Both passes over one tensor. */
typedef struct passes {
    context *cx;
    cpu_level cpu;
    const tensor *t;
    uint64_t groups;
    statistics *stats;
    extreme low, high;
    ruler by;
    moments sums;
} passes;

static uint64_t group_end(const tensor *t, uint64_t group) {
    return least((group + 1) * GROUP, piece_count(t));
}

static void find_group_range(const void *data, uint64_t group, void *result) {
    const passes *work = data;
    range_tally *found = result;
    *found = (range_tally){.low.key = UINT64_MAX};
    for (uint64_t i = group * GROUP; i < group_end(work->t, group); i++) {
        piece_room room;
        piece p = piece_at(work->t, i, &room);
        block_range range = work->cpu->find_range(&p.values);
        found->low = range.low < found->low.key ? (extreme){range.low, i} : found->low;
        found->high = range.high > found->high.key ? (extreme){range.high, i} : found->high;
        found->zeros += range.zeros * p.weight;
        note_places(&p, KEY_NAN, range.nan, &found->nan, found->nan_at);
        note_places(&p, KEY_INFINITE, range.inf, &found->inf, found->inf_at);
    }
}

static void merge_places(uint64_t *total, uint64_t *places, uint64_t count, const uint64_t *later) {
    for (uint64_t i = 0; i < count && *total + i < TENCONV_PLACES; i++) {
        places[*total + i] = later[i];
    }
    *total += count;
}

static void merge_range(void *data, uint64_t group, const void *result) {
    passes *work = data;
    const range_tally *found = result;
    statistics *stats = work->stats;
    work->low = found->low.key < work->low.key ? found->low : work->low;
    work->high = found->high.key > work->high.key ? found->high : work->high;
    stats->zeros += found->zeros;
    merge_places(&stats->nan, stats->nan_at, found->nan, found->nan_at);
    merge_places(&stats->inf, stats->inf_at, found->inf, found->inf_at);
    progress_note(work->cx, group, 3 * work->groups);
}

static passes passes_over(context *cx, const tensor *t, statistics *stats) {
    return (passes){cx,    cx->job->cpu,         t, (piece_count(t) + GROUP - 1) / GROUP,
                    stats, .low.key = UINT64_MAX};
}

static void add_later_places(uint64_t *total, uint64_t *places, uint64_t count, uint64_t *later,
                             uint64_t first) {
    for (size_t i = 0; i < least(count, TENCONV_PLACES); i++) {
        later[i] += first;
    }
    merge_places(total, places, count, later);
}

void statistics_add_range(context *cx, statistics_tally *tally, const tensor *part) {
    static const block_fold ranges = {find_group_range, merge_range, FOLD_ROUND};
    statistics own = {0};
    passes work = passes_over(cx, part, &own);
    blocks_fold(cx, &ranges, &work, work.groups);
    statistics *all = &tally->found;
    uint64_t finite = part->dtype->kind == KIND_COMPLEX ? 0 : part->count - own.nan - own.inf;
    if (finite && (!all->finite || work.low.key < tally->low_key)) {
        tally->low_key = work.low.key;
        all->min_at = tally->count + locate(part, work.low, &all->min);
    }
    if (finite && (!all->finite || work.high.key > tally->high_key)) {
        tally->high_key = work.high.key;
        all->max_at = tally->count + locate(part, work.high, &all->max);
    }
    all->finite += finite;
    all->zeros += own.zeros;
    add_later_places(&all->nan, all->nan_at, own.nan, own.nan_at, tally->count);
    add_later_places(&all->inf, all->inf_at, own.inf, own.inf_at, tally->count);
    tally->type = part->dtype->number;
    tally->count += part->count;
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

static void measure_group(const void *data, uint64_t group, void *result) {
    const passes *work = data;
    spread_tally *found = result;
    *found = (spread_tally){0};
    for (uint64_t i = group * GROUP; i < group_end(work->t, group); i++) {
        piece_room room;
        piece p = piece_at(work->t, i, &room);
        merge(&found->sums,
              work->cpu->find_moments(&p.values, &work->by, p.weight, found->histogram));
    }
}

static void merge_spread(void *data, uint64_t group, const void *result) {
    passes *work = data;
    const spread_tally *found = result;
    merge(&work->sums, found->sums);
    for (size_t bin = 0; bin < TENCONV_HISTOGRAM_BINS; bin++) {
        work->stats->histogram[bin] += found->histogram[bin];
    }
    progress_note(work->cx, work->groups + 2 * (group + 1), 3 * work->groups);
}

/* False unless there are finite values that differ. */
static bool find_ruler(const statistics_tally *tally, ruler *by) {
    const statistics *stats = &tally->found;
    if (stats->finite == 0) {
        return false;
    }
    bool is_wide = is_wide_integer(tally->type);
    double low = is_wide ? 0 : number_to_double(tally->type, &stats->min);
    double high =
        is_wide ? (double)(stats->max - stats->min) : number_to_double(tally->type, &stats->max);
    if (low == high) {
        return false;
    }
    int exponent = ilogb(fmax(fabs(low), fabs(high)));
    double scale = ldexp(1, exponent < -1000 ? 1000 : exponent > 1000 ? -1000 : -exponent);
    *by = (ruler){stats->min, scale, low * scale, high * scale, stats->finite == tally->count};
    return true;
}

void statistics_add_spread(context *cx, statistics_tally *tally, const tensor *part) {
    static const block_fold spreads = {measure_group, merge_spread, FOLD_ROUND};
    passes work = passes_over(cx, part, &tally->found);
    work.sums = tally->sums;
    if (!failed(cx) && find_ruler(tally, &work.by)) {
        blocks_fold(cx, &spreads, &work, work.groups);
    }
    tally->sums = work.sums;
}

const statistics *statistics_finish(statistics_tally *tally) {
    statistics *stats = &tally->found;
    number_type type = tally->type;
    ruler by;
    if (find_ruler(tally, &by)) {
        long double origin = type == NUMBER_INT64 ? (long double)(int64_t)stats->min : stats->min;
        stats->mean = (double)(tally->sums.sum / stats->finite / by.scale +
                               (is_wide_integer(type) ? origin : 0));
        stats->std = sqrt(fmax(0, (double)(tally->sums.squares / stats->finite))) / by.scale;
    } else if (stats->finite) {
        stats->mean = number_to_double(type, &stats->min);
        stats->histogram[TENCONV_HISTOGRAM_BINS / 2] = stats->finite; /* as NumPy places it */
    }
    return stats;
}

_Static_assert(WINDOW_VALUES % (GROUP * STATISTICS_BLOCK) == 0,
               "windows must sum the same groups as a tensor in memory, or last digits differ");

/* Each value is worked out twice, unless one window holds them all. */
static void add_windows(context *cx, statistics_tally *tally, const tensor *t) {
    windows w = {cx, .whole = t};
    for (uint64_t pass = 0; pass < 2; pass++) {
        for (uint64_t at = 0; at < t->count && !failed(cx); at += WINDOW_VALUES) {
            progress_note(cx, pass * t->count + at, 2 * t->count);
            STILL_PROGRESS_SCOPE(cx);
            if ((pass && t->count <= WINDOW_VALUES) || windows_show(&w, at)) {
                (pass ? statistics_add_spread : statistics_add_range)(cx, tally, &w.part);
            }
        }
    }
    windows_close(&w);
}

void tensor_statistics(context *cx, const tensor *t, statistics *stats) {
    statistics_tally tally = {0};
    if (t->deferred && !tensor_needs_only_decoding(t)) {
        add_windows(cx, &tally, t);
    } else {
        statistics_add_range(cx, &tally, t);
        statistics_add_spread(cx, &tally, t);
    }
    *stats = *statistics_finish(&tally);
}
