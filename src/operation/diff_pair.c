#include "operation/diff_pair.h"

#include "compare/compare.h"
#include "compare/order.h"
#include "operation/diff_mismatches.h"
#include "operation/diff_remedies.h"
#include "operation/diff_tolerance.h"
#include "operation/diff_unread.h"

static bool load_side(const diff_side *side, size_t index, purpose aim, tensor *t) {
    SIDE_SCOPE(side);
    return visit_load(side->scratch, &side->read, index, aim, t);
}

bool diff_load(const diff_side *side, size_t index, int32_t decimals, tensor *t) {
    return load_side(side, index, (purpose){.decimals = decimals, .streams = true}, t);
}

/* What decimals are read as beside this tensor. */
static int32_t decimals_beside(const tensor *t) {
    return t->dtype->kind == KIND_FLOAT && !t->is_inferred ? t->dtype->value : DTYPE_FLOAT64;
}

/* Decimals with no dtype need their partner's, so the side that has one of its own goes first. If
 * only loading shows that this was the other, the first is read again. */
static bool load_pair(const diff_side *sides, const size_t *indexes, tensor *pair) {
    size_t first = document_tensor(&sides[0].read.doc, indexes[0])->lacks_dtype ||
                   opened_format(&sides[0].read)->lacks_dtypes;
    tensor *early = &pair[first];
    tensor *late = &pair[!first];
    if (!diff_load(&sides[first], indexes[first], DTYPE_FLOAT64, early) ||
        !diff_load(&sides[!first], indexes[!first], decimals_beside(early), late)) {
        return false;
    }
    return !early->is_inferred || early->dtype->kind != KIND_FLOAT ||
           decimals_beside(late) == DTYPE_FLOAT64 ||
           diff_load(&sides[first], indexes[first], decimals_beside(late), early);
}

static void compare_values(const diff_side *sides, const pairing *both, nearness *found,
                           tenconv_comparison *result) {
    tally sums;
    bool is_compared = compare_tensors(sides->scratch, both, &sums);
    compare_conclude(both, &sums, result);
    result->atol = both->allowed.atol;
    result->rtol = both->allowed.rtol;
    result->ulp = pairing_has_ulps(both) ? both->allowed.ulp : 0;
    if (found) {
        *found = (nearness){compare_distance(both, &sums), sums.finite};
    }
    if (is_compared && sums.mismatched) {
        diff_keep_mismatches(sides, both, &sums, result);
    }
}

/* Sets *turned to b's values in the order of its axes that comes nearest to a. False if no order
 * gives a's shape, axes of size 1 aside. */
static bool turn_b(context *cx, const pairing *both, tensor *turned, tenconv_comparison *result) {
    tensor a = *both->sides[0];
    *turned = *both->sides[1];
    axis_order order;
    if (!tensor_drop_ones(cx, &a) || !tensor_drop_ones(cx, turned) ||
        !order_find_best(cx, &(pairing){{&a, turned}, both->allowed, both->cpu}, &order)) {
        return false;
    }
    if (!order_is_unchanged(&order, turned->shape.rank)) {
        int64_t *axes =
            allocate_zeroed(cx->job->lasting, 1, both->sides[1]->shape.rank * sizeof *axes);
        if (axes) {
            order_with_ones(&order, both->sides[1]->shape, both->sides[0]->shape, axes);
        }
        result->b_transpose = axes;
    }
    return !failed(cx) && order_apply(cx, &order, turned);
}

static void compare_pair(const workspace *work, const diff_side *sides, const size_t *indexes,
                         const tensor *pair, nearness *found, tenconv_comparison *result) {
    context *cx = sides->read.cx;
    if (!are_comparable(pair[0].dtype, pair[1].dtype)) {
        result->status = TENCONV_OTHER_KIND;
        return;
    }
    pairing both = {{&pair[0], &pair[1]}, diff_tolerance(sides, indexes, pair), cx->job->cpu};
    /* Under one name and one shape, a transpose is a fault to show. */
    bool is_as_stored = !found && shape_matches(pair[0].shape, pair[1].shape);
    tensor turned;
    if (!is_as_stored && diff_pairs_values(work) &&
        turn_b(sides->scratch, &both, &turned, result)) {
        both.sides[1] = &turned;
        compare_values(sides, &both, found, result);
        return;
    }
    result->status = TENCONV_OTHER_SHAPE;
    if (is_as_stored) {
        compare_values(sides, &both, NULL, result);
    }
    if (result->status > TENCONV_CLOSE && !failed(cx)) {
        diff_suggest_axes(work, sides, indexes, &both, result);
    }
}

static const tenconv_tensor *describe(context *cx, const tensor *t) {
    tenconv_tensor *told = allocate(cx, 1, sizeof *told);
    if (told) {
        *told =
            (tenconv_tensor){.name = t->is_named ? (const char *)text_copy(cx, t->name).data : NULL,
                             .name_size = t->is_named ? t->name.size : 0,
                             .dtype = t->dtype->name,
                             .dims = t->shape.dims,
                             .rank = t->shape.rank,
                             .count = t->count};
    }
    return told;
}

bool diff_take_problem(workspace *work, const diff_side *sides, size_t side, size_t index,
                       const tensor *t, tenconv_comparison *result) {
    const opened *o = &sides[side].read;
    const char *why = visit_take_problem(o, t);
    if (why) {
        diff_mark_unreadable(work, side, tensor_listed_name(document_tensor(&o->doc, index)), why,
                             result);
    }
    return why != NULL;
}

/* For a tensor that is compared with nothing. */
static void describe_alone(workspace *work, const diff_side *sides, size_t side, size_t index,
                           tenconv_comparison *result) {
    tensor t;
    if (load_side(&sides[side], index,
                  (purpose){.wanted = LOAD_SHAPE, .decimals = DTYPE_FLOAT64, .streams = true},
                  &t)) {
        result->sides[side] = describe(&work->cx, &t);
    } else {
        diff_take_problem(work, sides, side, index, &t, result);
    }
}

bool diff_pair(workspace *work, visit *v, const diff_side *sides, const size_t *indexes,
               nearness *found, tenconv_comparison *result) {
    context *cx = &work->cx;
    *result = diff_blank_entry();
    tensor pair[2];
    if (indexes[0] == SIZE_MAX || indexes[1] == SIZE_MAX) {
        size_t only = indexes[0] == SIZE_MAX;
        result->status = only ? TENCONV_ONLY_IN_B : TENCONV_ONLY_IN_A;
        describe_alone(work, sides, only, indexes[only], result);
    } else if (load_pair(sides, indexes, pair)) {
        result->sides[0] = describe(cx, &pair[0]);
        result->sides[1] = describe(cx, &pair[1]);
        compare_pair(work, sides, indexes, pair, found, result);
    } else if (cx->job->error.side) {
        size_t side = *cx->job->error.side == 'b';
        if (diff_take_problem(work, sides, side, indexes[side], &pair[side], result)) {
            describe_alone(work, sides, !side, indexes[!side], result);
        }
    }

    visit_release(v);
    return !failed(cx);
}
