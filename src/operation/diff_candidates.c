#include "operation/diff_candidates.h"

#include "compare/order.h"

/* With its sketch, a large tensor is thus read three times at most. */
enum { LARGE_TRIALS = 2, SMALL_TRIALS = 8, SMALL_COUNT = 4096 };

bool candidate_is_small(const candidate *c) {
    return c->told->count <= SMALL_COUNT;
}

static unsigned all_trials(const candidate *c) {
    return candidate_is_small(c) ? SMALL_TRIALS : LARGE_TRIALS;
}

static uint64_t shape_key(const tenconv_tensor *t) {
    int64_t dims[MAX_RANK];
    size_t rank = dims_without_ones((shape){t->dims, t->rank}, dims);
    uint64_t key = strcmp(t->dtype, "string") == 0;
    for (size_t i = 0; i < rank; i++) {
        key = (rank > MOST_TURNED_RANK ? scramble(key) : key) + scramble((uint64_t)dims[i] + 1);
    }
    return key;
}

static int by_shape(const void *first, const void *second) {
    const candidate *a = first;
    const candidate *b = second;
    uint64_t left[] = {a->shape_key, a->side, a->index};
    uint64_t right[] = {b->shape_key, b->side, b->index};
    size_t i = left[0] != right[0] ? 0 : left[1] != right[1] ? 1 : 2;
    return (left[i] > right[i]) - (left[i] < right[i]);
}

bool candidates_list(workspace *work, const partners *pairs, candidates *all) {
    context *cx = &work->cx;
    const tenconv_comparison *entries = VECTOR_ITEMS(work->comparisons, tenconv_comparison);
    vector found = {0};
    for (size_t i = 0; i < VECTOR_COUNT(work->comparisons, tenconv_comparison); i++) {
        for (size_t side = 0; side < 2 && entries[i].status != TENCONV_UNREADABLE; side++) {
            const tenconv_tensor *told = entries[i].sides[side];
            if (told) {
                candidate c = {shape_key(told),         side,        pairs[i].indexes[side], i,
                               pairs[i].indexes[!side], .told = told};
                c.trials_left = all_trials(&c);
                vector_add(cx, &found, &c, sizeof c);
            }
        }
    }
    all->count = VECTOR_COUNT(found, candidate);
    all->items = allocate(cx, all->count, sizeof *all->items);
    const size_t *order = sort_indices(cx, found.data, all->count, sizeof *all->items, by_shape);
    for (size_t i = 0; i < all->count && !failed(cx); i++) {
        all->items[i] = VECTOR_ITEMS(found, candidate)[order[i]];
    }
    return !failed(cx);
}

static void step_progress(const value_search *s) {
    context *cx = &s->work->cx;
    float end = cx->job->stage_end + s->progress_step;
    progress_stage(cx, end < 1 ? end : 1);
}

/* A tensor counts against the limits once, however often it is read. */
static void uncount(const visit *before) {
    before->scratch->job->tensor_bytes = before->tensor_bytes;
    before->scratch->job->borrowed_bytes = before->borrowed_bytes;
}

static bool make_sketch(context *cx, const tensor *t, sketch *made) {
    /* A sketch visits the values that a short list only implies. */
    return charge_tensor(cx, saturating_mul(t->count - t->stored, tensor_element_size(t->dtype))) &&
           sketch_of(cx, t, made);
}

bool candidate_sketch(value_search *s, candidate *c) {
    context *cx = &s->work->cx;
    const diff_side *side = &s->sides[c->side];
    if (c->values || c->trials_left == 0 || failed(cx)) {
        return c->values != NULL;
    }
    step_progress(s);
    visit before = visit_start(side->scratch);
    visit again = before;
    tensor t;
    sketch made;
    if (!diff_load(side, c->index, DTYPE_FLOAT64, &t)) {
        tenconv_comparison *entry =
            VECTOR_ITEMS(s->work->comparisons, tenconv_comparison) + c->entry;
        diff_take_problem(s->work, s->sides, c->side, c->index, &t, entry);
    } else if (!dtype_holds_messages(t.dtype) && make_sketch(side->scratch, &t, &made)) {
        sketch *kept = allocate(cx, 1, sizeof *kept);
        c->values = kept ? memcpy(kept, &made, sizeof made) : NULL;
    }
    c->trials_left = c->values ? c->trials_left : 0;
    bool was_counted = c->partner != SIZE_MAX && t.stored == t.count;
    visit_release(was_counted ? &again : s->loads);
    if (was_counted) {
        uncount(&before);
    }
    return c->values != NULL;
}

static trial *find_trial(const candidate *a, const candidate *b) {
    trial *made = a->trials;
    while (made && made->b != b) {
        made = made->next;
    }
    return made;
}

bool may_be_tried(const candidate *a, const candidate *b, bool spares_some) {
    unsigned spared = spares_some ? all_trials(a) / 2 : 0;
    return (a->trials_left > spared && b->trials_left > spared) || find_trial(a, b);
}

bool candidates_compare(value_search *s, const size_t *indexes, trial *made) {
    step_progress(s);
    visit before = visit_start(s->sides->scratch);
    visit again = before;
    bool is_compared = diff_pair(s->work, &again, s->sides, indexes, &made->found, &made->result);
    uncount(&before);
    return is_compared;
}

const trial *candidates_try(value_search *s, candidate *a, candidate *b) {
    trial *made = find_trial(a, b);
    if (made) {
        return made;
    }
    made = allocate(&s->work->cx, 1, sizeof *made);
    if (!made) {
        return NULL;
    }
    *made = (trial){b, .next = a->trials};
    a->trials = made;
    a->trials_left -= a->trials_left > 0;
    b->trials_left -= b->trials_left > 0;
    return candidates_compare(s, (size_t[]){a->index, b->index}, made) ? made : NULL;
}
