#include "compare/sketch.h"

#include "base/blocks.h"
#include "compare/pairing.h"
#include "number/bits.h"
#include "number/cast.h"
#include "tensor/window.h"

#include <math.h>

enum { STRETCH = 1 << 16, RUN = 256 };

/* Weights lie evenly between 1 and 2, with either sign. */
#define MEAN_SQUARE_WEIGHT (7.0 / 3)
/* A matrix that is the negative of its transpose would otherwise add up to nothing. */
#define WEIGHT_OF_SIZE 0.125

typedef struct totals {
    sketch so_far;
    double shifted[2], shifted_squares; /* of the values less the first, which keeps their digits */
} totals;

typedef struct sketching {
    windows *from;
    uint64_t start; /* of the window */
    int64_t dims[MAX_RANK];
    size_t rank;     /* without the axes of size 1, but at least 1 */
    double first[2]; /* real and imaginary */
    totals all;
} sketching;

/* A place's key is the sum of these over its axes, so their order does not matter. */
static inline uint64_t axis_key(uint64_t size, uint64_t index) {
    return scramble(index + size * 0x2545f4914f6cdd1dU);
}

static uint64_t row_key(const sketching *s, uint64_t row) {
    uint64_t key = 0;
    for (size_t axis = s->rank - 1; axis--; row /= (uint64_t)s->dims[axis]) {
        key += axis_key((uint64_t)s->dims[axis], row % (uint64_t)s->dims[axis]);
    }
    return key;
}

/* Zeros add nothing to the hash, so -0 equals 0, and a complex value may equal a real one. */
static inline void add_number(totals *t, double value, uint64_t key, double first, size_t part) {
    if (!isfinite(value)) {
        t->so_far.hash += scramble(key + (isnan(value) ? 1 : bits_of_double(value)));
        return;
    }
    double weight = double_of_bits((key & 0x800fffffffffffffU) | 0x3ff0000000000000U);
    t->so_far.hash += value != 0 ? scramble(key + bits_of_double(value)) : 0;
    t->so_far.sums[(key >> 52) % SKETCH_SUMS] += weight * (value + WEIGHT_OF_SIZE * fabs(value));
    t->so_far.finite += part == 0;
    t->so_far.squares += value * value;
    t->shifted[part] += value - first;
    t->shifted_squares += (value - first) * (value - first);
}

static uint64_t hash_text(span text, uint64_t key) {
    for (size_t i = 0; i < text.size; i++) {
        key = (key ^ text.data[i]) * 0x100000001b3U;
    }
    return scramble(key);
}

static void widen(const tensor *part, uint64_t start, size_t count, double *out) {
    size_t parts = dtype_parts(part->dtype);
    size_t present = (size_t)least(count, part->stored - least(start, part->stored));
    number_widen(part->dtype->number, element_at(part, start), present * parts, out);
    for (size_t i = present; i < count; i++) {
        number_widen(part->dtype->number, element_at(part, start + i), parts, out + i * parts);
    }
}

/* Elements of one row, of which the first is `start` in the window. */
static void add_run(const sketching *s, uint64_t start, size_t count, totals *t) {
    const tensor *part = &s->from->part;
    uint64_t length = (uint64_t)s->dims[s->rank - 1];
    uint64_t column = (s->start + start) % length;
    uint64_t row = row_key(s, (s->start + start) / length);
    if (part->dtype->kind == KIND_STRING) {
        for (size_t i = 0; i < count; i++) {
            t->so_far.hash +=
                hash_text(tensor_string(part, start + i), row + axis_key(length, column + i));
        }
        return;
    }
    double values[2 * RUN];
    widen(part, start, count, values);
    size_t parts = dtype_parts(part->dtype);
    for (size_t i = 0; i < count; i++) {
        add_number(t, values[i * parts], row + axis_key(length, column + i), s->first[0], 0);
    }
    for (size_t i = 0; parts == 2 && i < count; i++) {
        add_number(t, values[2 * i + 1], scramble(row + axis_key(length, column + i)), s->first[1],
                   1);
    }
}

static void sketch_stretch(const void *data, uint64_t index, void *result) {
    _Static_assert(sizeof(totals) <= FOLD_RESULT_BYTES, "totals are a block's result");
    const sketching *s = data;
    uint64_t length = (uint64_t)s->dims[s->rank - 1];
    uint64_t end = least((index + 1) * STRETCH, s->from->part.count);
    totals own = {0};
    for (uint64_t at = index * STRETCH, count = 0; at < end; at += count) {
        count = least(least(RUN, end - at), length - (s->start + at) % length);
        add_run(s, at, (size_t)count, &own);
    }
    *(totals *)result = own;
}

static void merge_stretch(void *data, uint64_t index, const void *result) {
    (void)index;
    totals *all = &((sketching *)data)->all;
    const totals *later = result;
    all->so_far.hash += later->so_far.hash;
    for (size_t i = 0; i < SKETCH_SUMS; i++) {
        all->so_far.sums[i] += later->so_far.sums[i];
    }
    all->so_far.finite += later->so_far.finite;
    all->so_far.squares += later->so_far.squares;
    all->shifted[0] += later->shifted[0];
    all->shifted[1] += later->shifted[1];
    all->shifted_squares += later->shifted_squares;
}

static void take_first(sketching *s) {
    if (s->from->part.dtype->kind != KIND_STRING) {
        widen(&s->from->part, 0, 1, s->first);
    }
    for (size_t i = 0; i < 2; i++) {
        s->first[i] = isfinite(s->first[i]) ? s->first[i] : 0;
    }
}

bool sketch_of(context *cx, const tensor *t, sketch *made) {
    static const block_fold stretches = {sketch_stretch, merge_stretch, WINDOW_VALUES / STRETCH};
    windows from = {cx, .whole = t};
    sketching s = {&from, .dims = {1}};
    s.rank = (size_t)greatest(dims_without_ones(t->shape, s.dims), 1);
    for (; s.start < t->count && windows_show(&from, s.start); s.start += WINDOW_VALUES) {
        if (s.start == 0) {
            take_first(&s);
        }
        blocks_fold(cx, &stretches, &s, (from.part.count + STRETCH - 1) / STRETCH);
        input_passed(cx, t->deferred ? 0 : from.part.stored * dtype_size(t->dtype));
        progress_note(cx, s.start + from.part.count, t->count);
    }
    windows_close(&from);
    const double *shifted = s.all.shifted;
    double count = (double)greatest(s.all.so_far.finite, 1);
    *made = s.all.so_far;
    made->spread = fmax(
        s.all.shifted_squares - (shifted[0] * shifted[0] + shifted[1] * shifted[1]) / count, 0);
    return !failed(cx);
}

double sketch_distance(const sketch *a, const sketch *b, double enough) {
    enum { AT_ONCE = 4 };
    double sum = 0;
    for (size_t i = 0; i < SKETCH_SUMS && sum <= enough * MEAN_SQUARE_WEIGHT; i += AT_ONCE) {
        for (size_t k = i; k < i + AT_ONCE; k++) {
            sum += (a->sums[k] - b->sums[k]) * (a->sums[k] - b->sums[k]);
        }
    }
    return isnan(sum) ? INFINITY : sum / MEAN_SQUARE_WEIGHT;
}
