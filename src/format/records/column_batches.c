#include "format/records/column_batches.h"

#include "format/records/gathering.h"
#include "format/records/uniform.h"

/* What is wanted of one column in a batch. */
typedef struct column_batch {
    vector values;    /* its `data` is NULL if they are not wanted */
    int64_t *lengths; /* likewise */
} column_batch;

static bool add_cell_to_batch(context *cx, column *to, uint64_t row, uint64_t record_index) {
    (void)record_index;
    column_batch *batch = to->batch;
    if (batch && batch->lengths) {
        batch->lengths[row] = (int64_t)to->cell->count;
    }
    if (!batch || !batch->values.data) {
        return true;
    }
    size_t bytes = saturating_size(to->cell->count * feature_item_bytes(to->cell->kind));
    bool must_grow = bytes >= batch->values.capacity - batch->values.size;
    uint8_t *out = !must_grow || has_tensor_room(cx, to->cell->count * sizeof(float))
                       ? vector_room(cx, &batch->values, bytes)
                       : NULL;
    batch->values.size += out ? bytes : 0;
    return out && feature_copy_values(cx, to->cell, out);
}

static column *column_of(const tensor *t) {
    return t->load == column_load_values || t->load == column_load_lengths
               ? (column *)t->reader_data
               : NULL;
}

static void make_batch_room(context *cx, const tensor *t, uint64_t rows) {
    column *c = column_of(t);
    if (t->load == column_load_lengths) {
        c->batch->lengths = allocate_zeroed(cx, rows, sizeof(int64_t));
    } else { /* a ragged column grows as it goes */
        uint64_t bytes = column_is_dense(c) ? rows * c->width * feature_item_bytes(c->kind) : 0;
        if (has_tensor_room(cx, bytes / 2)) { /* a string counts as at least half of its span */
            vector_room(cx, &c->batch->values, bytes);
        }
    }
}

static void fill_from_batch(context *cx, tensor *t, uint64_t rows) {
    const column *c = column_of(t);
    bool of_lengths = t->load == column_load_lengths;
    column_set_shape(cx, t, of_lengths, rows, c->batch->values.size / feature_item_bytes(c->kind));
    t->data = of_lengths ? (const void *)c->batch->lengths : c->batch->values.data;
    t->stored = t->count;
}

static bool copy_uniform(context *cx, const gathering *g, record_run records) {
    const size_t count = VECTOR_COUNT(g->table.columns, column);
    uint8_t *outs[UNIFORM_MOST_COLUMNS];
    for (size_t i = 0; i < count; i++) {
        const column *c = table_column(&g->table, i);
        outs[i] = c->batch ? c->batch->values.data : NULL;
    }
    if (!uniform_copy(cx, &g->table, records, outs)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const column *c = table_column(&g->table, i);
        if (c->batch && outs[i]) {
            c->batch->values.size =
                (size_t)(records.count * c->width) * feature_item_bytes(c->kind);
        }
    }
    return true;
}

bool columns_take_batch(context *cx, row_batches *self, batch_limit limit, batch_cursor *at,
                        tensor *tensors, size_t count) {
    gathering *g = (gathering *)self;
    record_run records = records_take_batch(cx, g->records, limit, at);
    column_batch *batches = allocate_zeroed(cx, count, sizeof *batches);
    for (size_t i = 0; i < count && !failed(cx); i++) {
        column *c = column_of(&tensors[i]);
        if (c) {
            c->batch = c->batch ? c->batch : &batches[i];
            make_batch_room(cx, &tensors[i], records.count);
        }
    }
    g->is_uniform = g->is_uniform && !failed(cx) && copy_uniform(cx, g, records);
    if (!g->is_uniform) {
        pass_over(cx, g, records, false, add_cell_to_batch);
    }
    for (size_t i = 0; i < count && !failed(cx); i++) {
        if (column_of(&tensors[i])) {
            fill_from_batch(cx, &tensors[i], records.count);
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (column_of(&tensors[i])) {
            column_of(&tensors[i])->batch = NULL;
        }
    }
    return !failed(cx);
}
