#include "format/records/gathering.h"

#include "format/records/uniform.h"

static bool copy_cell(context *cx, column *to, uint64_t row, uint64_t record_index) {
    (void)record_index;
    if (to->takes_lengths) {
        to->lengths[row] = (int64_t)to->cell->count;
    }
    if (!to->takes_values) {
        return true;
    }
    uint8_t *out = to->next_value;
    to->next_value += to->cell->count * feature_item_bytes(to->kind);
    return feature_copy_values(cx, to->cell, out);
}

/* Has the next pass copy the tensor, unless one did. Returns the least that it weighs. */
static uint64_t want(const gathering *g, const tensor *t) {
    column *of = (column *)t->reader_data;
    if (t->load == column_load_values && of->owner == g && !of->values && !of->takes_values) {
        of->takes_values = true;
        return of->count * least(feature_item_bytes(of->kind), 8);
    }
    if (t->load == column_load_lengths && of->owner == g && !of->lengths && !of->takes_lengths) {
        of->takes_lengths = true;
        return g->records.count * sizeof(int64_t);
    }
    return 0;
}

static bool copy_rows(context *cx, gathering *g) {
    uint8_t *outs[UNIFORM_MOST_COLUMNS];
    for (size_t i = 0; g->is_uniform && i < VECTOR_COUNT(g->table.columns, column); i++) {
        const column *c = table_column(&g->table, i);
        outs[i] = c->takes_values ? c->values : NULL;
    }
    g->is_uniform = g->is_uniform && uniform_copy(cx, &g->table, g->records, outs);
    return g->is_uniform || pass_over(cx, g, g->records, false, copy_cell);
}

static bool gather(gathering *g, const tensor *asked) {
    context *cx = g->r->cx; /* later loads take their columns from this pass too */
    uint64_t weight = want(g, asked);
    /* A file that is merged with others keeps all its tensors, whichever is taken. */
    bool is_alone = g->r->request->wanted == LIST_ONE;
    for (size_t i = 0; !is_alone && i < document_count(g->r->doc); i++) {
        weight = saturating_add(weight, want(g, document_tensor(g->r->doc, i)));
    }
    SUBJECT_SCOPE(cx, NULL); /* a fault may be of any column */
    if (!has_tensor_room(cx, weight)) {
        fault_add(cx, ". Or take one feature with " MENTIONED("tensor=NAME"));
        fault_add(cx, ", or one record with " MENTIONED("record=N"));
    }
    size_t count = VECTOR_COUNT(g->table.columns, column);
    for (size_t i = 0; i < count && !failed(cx); i++) {
        column *c = table_column(&g->table, i);
        if (c->takes_values) {
            c->values = c->next_value = allocate(cx, c->count, feature_item_bytes(c->kind));
        }
        if (c->takes_lengths) {
            c->lengths = allocate_zeroed(cx, g->records.count, sizeof(int64_t));
        }
    }
    bool is_gathered = !failed(cx) && copy_rows(cx, g);
    for (size_t i = 0; i < count; i++) {
        column *c = table_column(&g->table, i);
        c->takes_values = c->takes_lengths = false;
    }

    return is_gathered;
}

bool column_set_shape(context *cx, tensor *t, bool of_lengths, uint64_t rows, uint64_t values) {
    const column *c = t->reader_data;
    bool has_rows = of_lengths || (!c->owner->is_single && column_is_dense(c));
    int64_t dims[] = {(int64_t)(has_rows ? rows : values), (int64_t)c->width};
    t->dtype = of_lengths ? dtype_of(DTYPE_INT64) : feature_dtype(c->kind);
    return tensor_set_dims(cx, t, dims, has_rows && !of_lengths && c->width != 1 ? 2 : 1, NULL);
}

static bool load(context *cx, tensor *t, const tensor_hints *hints, bool of_lengths) {
    const column *c = t->reader_data;
    gathering *g = c->owner;
    if (!column_set_shape(cx, t, of_lengths, g->records.count, c->count)) {
        return false;
    }
    t->lacks_values = hints->wanted == LOAD_SHAPE;
    if (t->lacks_values ||
        (!(of_lengths ? c->lengths != NULL : c->values != NULL) && !gather(g, t))) {
        return !failed(cx);
    }
    t->data = of_lengths ? (const void *)c->lengths : c->values;
    t->stored = t->count;
    return true;
}

bool column_load_values(context *cx, tensor *t, const tensor_hints *hints) {
    return load(cx, t, hints, false);
}

bool column_load_lengths(context *cx, tensor *t, const tensor_hints *hints) {
    return load(cx, t, hints, true);
}
