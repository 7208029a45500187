/* Loads one pair of a diff, compares it, and lets it go. */
#ifndef OPERATION_DIFF_PAIR_H
#define OPERATION_DIFF_PAIR_H

#include "operation/diff_sides.h"
#include "operation/visit.h"

/* The places of a pair's tensors in their sides. */
typedef struct partners {
    size_t indexes[2]; /* SIZE_MAX for a side that lacks the tensor */
} partners;

/* How near the values of a pair are, over the places where both are finite. */
typedef struct nearness {
    long double distance; /* ‖a - b‖² */
    uint64_t finite;
} nearness;

/* `found` is NULL for a pair by name. All that `result` points to lasts as long as the job. */
bool diff_pair(workspace *work, visit *v, const diff_side *sides, const size_t *indexes,
               nearness *found, tenconv_comparison *result);

/* Loads one tensor into the side's scratch. Its values may be deferred. `decimals` is as in
 * tensor_hints. */
bool diff_load(const diff_side *side, size_t index, int32_t decimals, tensor *t);

/* Whether the error of loading `t` was only that it cannot be read. `result` then says so. */
bool diff_take_problem(workspace *work, const diff_side *sides, size_t side, size_t index,
                       const tensor *t, tenconv_comparison *result);

#endif
