#include "compare/order.h"

#include "base/scope.h"
#include "compare/compare.h"
#include "compare/pair.h"
#include "number/cast.h"
#include "tensor/deferred.h"
#include "tensor/window.h"

#include <math.h>

enum { SUGGESTED_ORDERS = 24, MOST_ORDERS = 120, SAMPLE = 1024 };

/* b, as it would be after a transpose: the step in b for each axis of a. */
typedef struct turned {
    const pairing *both;
    uint64_t strides[MAX_RANK];
} turned;

/* With no order, b's values are taken as they stand. */
static turned turn(const pairing *both, const axis_order *order) {
    shape form = both->sides[order != NULL]->shape;
    uint64_t own[MAX_RANK];
    uint64_t stride = 1;
    for (size_t axis = form.rank; axis--; stride *= (uint64_t)form.dims[axis]) {
        own[axis] = stride;
    }
    turned b = {both, {0}};
    for (size_t axis = 0; axis < form.rank; axis++) {
        b.strides[axis] = own[order ? order->axes[axis] : axis];
    }
    return b;
}

static uint64_t index_in_b(const turned *b, uint64_t index) {
    shape form = b->both->sides[0]->shape;
    uint64_t found = 0;
    for (size_t axis = form.rank; index; index /= (uint64_t)form.dims[axis]) {
        axis--;
        found += index % (uint64_t)form.dims[axis] * b->strides[axis];
    }
    return found;
}

/* A sample's places are scattered, since any even step would fall in with some axis. */
static uint64_t sample_place(uint64_t count, uint64_t i) {
    uint64_t mixed = (i + 1) * 0x9e3779b97f4a7c15U;
    return count > SAMPLE ? (mixed ^ mixed >> 29) % count : i;
}

typedef struct element_pair {
    tensor sides[2];
    element_room rooms[2];
} element_pair;

static void fetch_pair(context *cx, const turned *b, uint64_t index, element_pair *pair) {
    pair->sides[0] = tensor_element(cx, b->both->sides[0], index, &pair->rooms[0]);
    pair->sides[1] = tensor_element(cx, b->both->sides[1], index_in_b(b, index), &pair->rooms[1]);
}

/* A NaN or an infinity tells nothing. */
static long double squared_gap(const tensor *sides) {
    if (sides[0].dtype->kind == KIND_STRING) {
        return !span_equal(tensor_string(&sides[0], 0), tensor_string(&sides[1], 0));
    }
    long double gaps[2] = {0}; /* real and imaginary */
    for (size_t side = 0; side < 2; side++) {
        const dtype *type = sides[side].dtype;
        const uint8_t *value = element_at(&sides[side], 0);
        for (size_t part = 0; part < dtype_parts(type); part++) {
            double number = number_to_double(type->number, value + part * dtype_size(type) / 2);
            gaps[part] += side ? -number : number;
        }
    }
    long double sum = gaps[0] * gaps[0] + gaps[1] * gaps[1];
    return isfinite(sum) ? sum : 0;
}

static long double sampled_distance(context *cx, const pairing *both, const axis_order *order) {
    turned b = turn(both, order);
    uint64_t count = both->sides[0]->count;
    long double sum = 0;
    element_pair pair;
    for (uint64_t i = 0; i < least(count, SAMPLE) && may_go_on_at(cx, i); i++) {
        fetch_pair(cx, &b, sample_place(count, i), &pair);
        sum += squared_gap(pair.sides);
    }
    return sum;
}

/* Compares all the values, with b's in that order. */
static bool compare_turned(context *cx, const pairing *both, const axis_order *order, tally *sums) {
    STILL_PROGRESS_SCOPE(cx);
    tensor b = *both->sides[1];
    return order_apply(cx, order, &b) &&
           compare_tensors(cx, &(pairing){{both->sides[0], &b}, both->allowed, both->cpu}, sums);
}

/* Implied values can be too many to visit. */
static bool has_all_values(const pairing *both) {
    const tensor *const *sides = both->sides;
    return sides[0]->count <= SAMPLE ||
           greatest(sides[0]->stored, sides[1]->stored) == sides[0]->count;
}

/* Among those that the sample cannot tell from the best, as in a tensor of mostly zeros. */
static size_t settle_ties(context *cx, const pairing *both, const axis_order *all,
                          const long double *sampled, size_t count, size_t best) {
    long double margin = sampled[best] * 1.25L;
    long double least_sum = INFINITY;
    size_t rivals = 0;
    for (size_t i = 0; i < count; i++) {
        rivals += sampled[i] <= margin;
    }
    tensor held = *both->sides[1]; /* once, and not for each order */
    pairing again = {{both->sides[0], &held}, both->allowed, both->cpu};
    tally sums;
    for (size_t i = 0; rivals > 1 && least_sum > 0 && i < count; i++) {
        if (sampled[i] <= margin && tensor_hold(cx, &held) &&
            compare_turned(cx, &again, &all[i], &sums)) {
            long double sum = compare_distance(both, &sums);
            best = sum < least_sum * (1 - 0x1p-40L) ? i : best; /* the first among equals */
            least_sum = fminl(sum, least_sum);
        }
    }
    return best;
}

/* `prefers_reshape` may be NULL. */
static bool find_nearest(context *cx, const pairing *both, size_t most, axis_order *found,
                         bool *prefers_reshape) {
    orders search = {both->sides[1]->shape, both->sides[0]->shape, .most = most};
    axis_order all[MOST_ORDERS];
    size_t count = 0;
    while (next_order(&search)) {
        all[count++] = search.now;
    }
    bool has_distance =
        !dtype_holds_messages(both->sides[0]->dtype) && (count > 1 || (count && prefers_reshape));
    long double sampled[MOST_ORDERS];
    size_t best = 0;
    for (size_t i = 0; has_distance && i < count; i++) {
        sampled[i] = sampled_distance(cx, both, &all[i]);
        best = sampled[i] < sampled[best] ? i : best;
    }
    if (prefers_reshape) {
        *prefers_reshape =
            !count || (has_distance && sampled_distance(cx, both, NULL) < sampled[best] / 2);
    }
    if (has_distance && has_all_values(both) && both->sides[0]->count > SAMPLE) {
        best = settle_ties(cx, both, all, sampled, count, best);
    }
    if (count) {
        *found = all[best];
    }
    return count > 0;
}

bool order_find_nearest(context *cx, const pairing *both, axis_order *found,
                        bool *prefers_reshape) {
    return find_nearest(cx, both, SUGGESTED_ORDERS, found, prefers_reshape);
}

bool order_find_best(context *cx, const pairing *both, axis_order *found) {
    size_t rank = both->sides[1]->shape.rank;
    bool is_searched = rank <= MOST_TURNED_RANK;
    return find_nearest(cx, both, is_searched ? MOST_ORDERS : 1, found, NULL) &&
           (is_searched || order_is_unchanged(found, rank));
}

static bool is_close_at(context *cx, const turned *b, uint64_t index) {
    element_pair pair;
    fetch_pair(cx, b, index, &pair);
    if (pair.sides[0].dtype->kind == KIND_STRING) {
        return squared_gap(pair.sides) == 0;
    }
    const uint8_t *values[] = {element_at(&pair.sides[0], 0), element_at(&pair.sides[1], 0)};
    return pair_is_close(b->both, values);
}

static bool sample_matches(context *cx, const turned *b) {
    uint64_t count = b->both->sides[0]->count;
    for (uint64_t i = 0; i < least(count, SAMPLE); i++) {
        if (!is_close_at(cx, b, sample_place(count, i))) {
            return false;
        }
    }
    return true;
}

bool order_find_match(context *cx, const pairing *both, uint64_t mismatch, axis_order *found) {
    orders search = {both->sides[1]->shape, both->sides[0]->shape, .most = SUGGESTED_ORDERS};
    if (dtype_holds_messages(both->sides[0]->dtype) || !has_all_values(both)) {
        return false;
    }
    next_order(&search); /* the one that they differ in */
    tally sums;
    while (next_order(&search) && !failed(cx)) {
        turned b = turn(both, &search.now);
        if (is_close_at(cx, &b, mismatch) && sample_matches(cx, &b) &&
            compare_turned(cx, both, &search.now, &sums) && !sums.mismatched) {
            *found = search.now;
            return true;
        }
    }
    return false;
}
