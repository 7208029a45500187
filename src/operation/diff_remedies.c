#include "operation/diff_remedies.h"

#include "base/remedy.h"
#include "compare/order.h"
#include "option/remedies.h"
#include "read/selector.h"

typedef struct suggesting {
    const diff_side *sides;
    const size_t *indexes;
    const pairing *both;
} suggesting;

static const option_value *given_for(const suggesting *s, size_t side, option_id id) {
    return opened_option(&s->sides[side].read, s->indexes[side], id, s->both->sides[side]->dtype);
}

static void offer(const suggesting *s, size_t side, const char *option, shape numbers) {
    const opened *o = &s->sides[side].read;
    if (o->columns) { /* it would apply to those, and not to their stack */
        return;
    }
    char text[SHAPE_TEXT_BYTES];
    shape_as_option(numbers, text);
    SIDE_SCOPE(&s->sides[side]);
    document_focus(o->cx, &o->doc, document_tensor(&o->doc, s->indexes[side]));
    remedy_set_own(o->cx, option, text);
}

/* A reshape comes after the transpose, so a side that has one cannot be turned any further. The
 * new transpose takes the place of the side's old one, and so includes it. */
static void offer_transpose(const suggesting *s, const axis_order *order) {
    size_t side = !given_for(s, 1, OPTION_RESHAPE);
    if (given_for(s, side, OPTION_RESHAPE)) {
        return;
    }
    const option_value *old = given_for(s, side, OPTION_TRANSPOSE);
    size_t rank = s->both->sides[side]->shape.rank;
    old = old && old->shape.rank == rank ? old : NULL;
    int64_t axes[MAX_RANK];
    for (size_t i = 0; i < rank; i++) {
        size_t from = side ? order->axes[i] : i; /* a turns the opposite way */
        int64_t axis = old ? old->shape.dims[from] : (int64_t)from;
        axes[side ? i : order->axes[i]] = axis < 0 ? axis + (int64_t)rank : axis;
    }
    offer(s, side, "transpose", (shape){axes, rank});
}

static void offer_for_shapes(const suggesting *s) {
    const tensor *const *pair = s->both->sides;
    if (pair[0]->count != pair[1]->count || pair[1]->row_lengths || pair[1]->is_row_lengths) {
        return;
    }
    axis_order order;
    bool prefers_reshape = false;
    bool has_order = order_find_nearest(s->sides->scratch, s->both, &order, &prefers_reshape);
    if (prefers_reshape) {
        offer(s, 1, "reshape", pair[0]->shape);
    }
    if (has_order) {
        offer_transpose(s, &order);
    }
}

void diff_suggest_axes(const workspace *work, const diff_side *sides, const size_t *indexes,
                       const pairing *both, tenconv_comparison *result) {
    context *cx = sides->read.cx;
    suggesting s = {sides, indexes, both};
    problem_advice advice = {0};
    cx->job->advised = &advice;
    axis_order order;
    if (result->status == TENCONV_OTHER_SHAPE) {
        offer_for_shapes(&s);
    } else if (result->worst &&
               order_find_match(sides->scratch, both, result->worst->index, &order)) {
        offer_transpose(&s, &order);
    }
    cx->job->advised = NULL;
    result->remedies = remedies_spell(cx, &advice, &work->options, &result->remedy_count);
}

void diff_suggest_exclude(workspace *work, span name, tenconv_comparison *result) {
    context *cx = &work->cx;
    problem_advice advice = {0};

    cx->job->advised = &advice;
    remedy_set_for(cx, "exclude", name, "");
    cx->job->advised = NULL;
    result->remedies = remedies_spell(cx, &advice, &work->options, &result->remedy_count);
}
