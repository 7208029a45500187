/* diff: whether two documents agree, and where not. */
#include "base/remedy.h"
#include "operation/diff_alone.h"
#include "operation/diff_partners.h"
#include "operation/diff_report.h"
#include "operation/diff_unread.h"
#include "operation/diff_values.h"
#include "operation/operation.h"

static bool compare_pairs(workspace *work, const diff_side *sides, const vector *pairs) {
    context *cx = &work->cx;
    const partners *all = VECTOR_ITEMS(*pairs, partners);
    size_t count = VECTOR_COUNT(*pairs, partners);
    float start = cx->job->stage_end;
    float share = (1 - start) * (diff_pairs_values(work) ? 0.25F : 1);
    visit v = visit_start(sides->scratch);
    vector_room(cx, &work->comparisons, count * sizeof(tenconv_comparison));
    for (size_t i = 0; i < count && !failed(cx); i++) {
        progress_stage(cx, start + share * (float)(i + 1) / (float)count);
        tenconv_comparison result;
        if (diff_pair(work, &v, sides, all[i].indexes, NULL, &result)) {
            vector_add(cx, &work->comparisons, &result, sizeof result);
        }
    }
    return !failed(cx) && (!diff_pairs_values(work) || diff_pair_by_values(work, &v, sides, all)) &&
           diff_suggest_for_alone(work, sides, all);
}

static bool has_other_dtype(const tenconv_comparison *entry) {
    return entry->status != TENCONV_UNREADABLE && entry->sides[0] && entry->sides[1] &&
           strcmp(entry->sides[0]->dtype, entry->sides[1]->dtype) != 0;
}

/* Drops the entries that pairing by values has joined to others, and holds the rest to `dtypes`. */
static void settle_entries(workspace *work) {
    bool needs_same = option_choice(&work->options, OPTION_DTYPES) != 0;
    tenconv_comparison *all = VECTOR_ITEMS(work->comparisons, tenconv_comparison);
    size_t kept = 0;
    for (size_t i = 0; i < VECTOR_COUNT(work->comparisons, tenconv_comparison); i++) {
        tenconv_comparison entry = all[i];
        if (needs_same && has_other_dtype(&entry)) {
            entry = diff_blank_entry();
            entry.status = TENCONV_OTHER_DTYPE;
            memcpy(entry.sides, all[i].sides, sizeof entry.sides);
            entry.b_transpose = all[i].b_transpose;
        }
        all[kept] = entry;
        kept += entry.sides[0] || entry.sides[1];
    }
    work->comparisons.size = kept * sizeof *all;
}

static bool check_options(workspace *work) {
    const options *chosen = &work->options;
    const char *refused = chosen->plain[OPTION_TO]       ? "to"
                          : chosen->plain[OPTION_SAMPLE] ? "sample"
                                                         : NULL;
    if (refused) {
        report(&work->cx, TENCONV_BAD_OPTION, NULL,
               "diff compares the values that it reads, so it takes no \"%s\"", refused);
        remedy_drop(&work->cx, refused);
    }
    return !refused &&
           (option_is_true(chosen, OPTION_CHECK) || refuse_unchecked(&work->cx, "diff"));
}

/* Two inputs that hold nothing would pass every check that they were meant for. */
static bool check_compared_some(workspace *work, const diff_side *sides) {
    if (work->comparisons.size) {
        return true;
    }
    bool excludes = sides[0].given.plain[OPTION_EXCLUDE] || sides[1].given.plain[OPTION_EXCLUDE];
    report(&work->cx, TENCONV_NO_SUCH_TENSOR, NULL,
           "neither side has a tensor%s, so nothing was compared: check the %s",
           excludes ? " that exclude leaves" : "", excludes ? "patterns" : "files");
    for (size_t i = 0; i < 2; i++) {
        for (size_t k = 0; k < options_count(&sides[i].given); k++) {
            if (options_at(&sides[i].given, k)->id == OPTION_EXCLUDE) {
                remedy_also(&work->cx);
                remedy_remove(&work->cx, options_at(&sides[i].given, k)->given);
            }
        }
    }
    return false;
}

static bool diff(workspace *work) {
    context *cx = &work->cx;
    const diff_side *sides = check_options(work) ? diff_open_sides(work) : NULL;
    vector pairs = {0};
    if (!sides || !diff_find_partners(cx, sides, &pairs) || !compare_pairs(work, sides, &pairs)) {
        return false;
    }
    settle_entries(work);
    if (diff_add_unread(work, sides) && check_compared_some(work, sides)) {
        work->answer.from = &opened_format(&sides->read)->info;
        diff_write_report(work, sides);
    }
    return !failed(cx);
}

const operation operation_diff = {
    .info = {"diff", "Compare the tensors of two documents, in any two formats.", ROLES("a", "b")},
    .takes = FOR_READING | FOR_COMPARING,
    .run = diff,
};
