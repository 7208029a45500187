#include "operation/diff_values.h"

#include "operation/diff_nearest.h"

#include <math.h>

enum { MOST_RANKINGS = 1 << 30 };

/* A candidate, under what it has in common with those that equal it. */
typedef struct twin {
    uint64_t hash;
    const char *dtype; /* or "" */
    candidate *c;
} twin;

static int by_values(const void *first, const void *second) {
    const twin *a = first;
    const twin *b = second;
    return a->hash != b->hash ? (a->hash < b->hash ? -1 : 1) : strcmp(a->dtype, b->dtype);
}

typedef struct twins {
    twin *items;
    size_t count;
} twins;

/* Those of the group that have a sketch, and are alone or are not. Equal ones keep their order. */
static twins sort_twins(context *cx, candidates group, bool are_alone, bool heeds_dtypes) {
    twin *found = allocate(cx, group.count, 2 * sizeof *found);
    size_t count = 0;
    for (candidate *c = group.items; found && c < group.items + group.count; c++) {
        if (c->values && is_free(c) == are_alone) {
            found[count++] = (twin){c->values->hash, heeds_dtypes ? c->told->dtype : "", c};
        }
    }
    const size_t *order = found ? sort_indices(cx, found, count, sizeof *found, by_values) : NULL;
    for (size_t i = 0; order && i < count; i++) {
        found[count + i] = found[order[i]];
    }
    return order ? (twins){found + count, count} : (twins){0};
}

/* Equal tensors are found by sorting, so any number of them is quick. */
static void pair_equal(value_search *s, const candidates *groups, bool heeds_dtypes) {
    context *cx = &s->work->cx;
    twins a = sort_twins(cx, groups[0], true, heeds_dtypes);
    twins b = sort_twins(cx, groups[1], true, heeds_dtypes);
    for (size_t i = 0, k = 0; i < a.count && k < b.count && !failed(cx);) {
        int order = by_values(&a.items[i], &b.items[k]);
        const trial *made = order ? NULL : candidates_try(s, a.items[i].c, b.items[k].c);
        if (trial_matches(made)) {
            take_partner(s, a.items[i].c, b.items[k].c, made);
        }
        i += order <= 0;
        k += order >= 0;
    }
}

static size_t count_alone(candidates group) {
    size_t count = 0;
    for (size_t i = 0; i < group.count; i++) {
        count += group.items[i].partner == SIZE_MAX;
    }
    return count;
}

static void sketch_group(value_search *s, candidates group, bool only_alone) {
    for (candidate *c = group.items; c < group.items + group.count; c++) {
        if (!only_alone || c->partner == SIZE_MAX) {
            candidate_sketch(s, c);
        }
    }
}

/* A tensor that is alone, and the partner of one that it equals. */
typedef struct tie {
    candidate *alone;
    size_t partner;
} tie;

static vector find_ties(value_search *s, candidates group) {
    context *cx = &s->work->cx;
    vector ties = {0};
    if (count_alone(group) == 0 || count_alone(group) == group.count) {
        return ties;
    }
    sketch_group(s, group, false);
    twins alone = sort_twins(cx, group, true, false);
    twins paired = sort_twins(cx, group, false, false);
    for (size_t i = 0, k = 0; i < alone.count && k < paired.count;) {
        int order = by_values(&alone.items[i], &paired.items[k]);
        if (order == 0) {
            vector_add(cx, &ties, &(tie){alone.items[i].c, paired.items[k].c->partner},
                       sizeof(tie));
        }
        i += order <= 0;
        k += order > 0;
    }
    return ties;
}

/* An export may store equal weights once, or a tied one twice. But if both sides have a spare copy
 * of one shape, a weight may have been overwritten with another's values, such as all zeros. */
static void share_partners(value_search *s, const candidates *groups) {
    vector ties[] = {find_ties(s, groups[0]), find_ties(s, groups[1])};
    size_t side = ties[0].size == 0;
    for (size_t i = 0; ties[!side].size == 0 && i < VECTOR_COUNT(ties[side], tie); i++) {
        tie found = VECTOR_ITEMS(ties[side], tie)[i];
        size_t indexes[2];
        indexes[side] = found.alone->index;
        indexes[!side] = found.partner;
        trial made;
        if (!failed(&s->work->cx) && candidates_compare(s, indexes, &made) &&
            made.result.status <= TENCONV_DIFFERENT) {
            VECTOR_ITEMS(s->work->comparisons, tenconv_comparison)
            [found.alone->entry] = made.result;
        }
    }
}

static void pair_one_shape(value_search *s, const candidates *groups) {
    if (count_alone(groups[0]) && count_alone(groups[1])) {
        sketch_group(s, groups[0], true);
        sketch_group(s, groups[1], true);
        pair_equal(s, groups, true);
        pair_equal(s, groups, false);
        if (strcmp(groups->items->told->dtype, "string") != 0) {
            pair_nearest(s, groups);
        }
    }
    share_partners(s, groups);
}

static void note_tolerances(value_search *s, const options *given) {
    for (size_t i = 0; i < options_count(given); i++) {
        const option_value *value = options_at(given, i);
        if (value->id == OPTION_ATOL) {
            s->atol = fmax(s->atol, value->real);
        } else if (value->id == OPTION_RTOL) {
            s->rtol = fmax(s->rtol, value->real);
        } else if (value->id ==
                   OPTION_ULP) { /* in the coarsest floats, a step is the whole value */
            s->rtol = fmax(s->rtol, (double)value->count);
        }
    }
}

bool diff_pair_by_values(workspace *work, visit *v, const diff_side *sides, const partners *pairs) {
    context *cx = &work->cx;
    value_search s = {work, sides, v, .rankings_left = MOST_RANKINGS};
    candidates all;
    if (!candidates_list(work, pairs, &all)) {
        return false;
    }
    note_tolerances(&s, &work->options);
    /* Most tensors get a sketch, and each two of them a trial. */
    s.progress_step = (1 - cx->job->stage_end) / (1.5F * (float)count_alone(all) + 1);
    for (size_t start = 0, end = 0; start < all.count && !failed(cx); start = end) {
        size_t of_a = 0;
        while (end < all.count && all.items[end].shape_key == all.items[start].shape_key) {
            of_a += all.items[end++].side == 0;
        }
        candidates groups[] = {{all.items + start, of_a},
                               {all.items + start + of_a, end - start - of_a}};
        pair_one_shape(&s, groups);
    }
    return !failed(cx);
}
