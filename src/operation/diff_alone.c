#include "operation/diff_alone.h"

#include "base/remedy.h"
#include "option/remedies.h"

static bool is_alone_in(const tenconv_comparison *entry, size_t side) {
    return entry->status == (side ? TENCONV_ONLY_IN_B : TENCONV_ONLY_IN_A) && entry->sides[side];
}

static void offer_exclude(const diff_side *side, size_t index) {
    SIDE_SCOPE(side);
    remedy_also(side->read.cx);
    remedy_set_for(side->read.cx, "exclude",
                   tensor_listed_name(document_tensor(&side->read.doc, index)), "");
}

bool diff_suggest_for_alone(workspace *work, const diff_side *sides, const partners *pairs) {
    context *cx = &work->cx;
    const tenconv_comparison *all = VECTOR_ITEMS(work->comparisons, tenconv_comparison);
    size_t count = VECTOR_COUNT(work->comparisons, tenconv_comparison);
    bool has_alone[2] = {false};
    bool has_pair = false;
    for (size_t i = 0; i < count; i++) {
        has_alone[0] |= is_alone_in(&all[i], 0);
        has_alone[1] |= is_alone_in(&all[i], 1);
        has_pair |= all[i].sides[0] && all[i].sides[1];
    }
    problem_advice advice = {0};
    cx->job->advised = &advice;
    if (!diff_pairs_values(work) && has_alone[0] && has_alone[1]) {
        remedy_set(cx, "pair", "values");
    }
    /* With no pair, leaving them out would leave nothing to compare. */
    for (size_t i = 0; diff_pairs_values(work) && has_pair && i < count; i++) {
        size_t side = all[i].status == TENCONV_ONLY_IN_B;
        if (is_alone_in(&all[i], side)) {
            offer_exclude(&sides[side], pairs[i].indexes[side]);
        }
    }
    cx->job->advised = NULL;
    work->remedies = remedies_spell(cx, &advice, &work->options, &work->remedy_count);
    return !failed(cx);
}
