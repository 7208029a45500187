#include "format/tables/line_batches.h"

#include "base/attempt.h"
#include "base/scratch.h"
#include "format/tables/columns.h"
#include "format/tables/gather.h"

/* What a pass over all batches has found of a column. */
typedef struct settled_column {
    tensor_hints hints;
    tensor whole; /* its dtype and shape so far; no dtype before the first batch */
    int64_t *dims;
    list_holes holes;
    bool is_refused; /* in the batch that follows */
    batch_cursor refused_at;
    batch_limit limit;
} settled_column;

static void forget_cells(json_table *table) {
    for (size_t i = 0; i < table_width(table); i++) {
        table_column_at(table, i)->keeps_cells = false;
        table_column_at(table, i)->cells = (vector){0};
    }
}

void line_batches_drop_cells(json_table *table) {
    for (size_t i = 0; i < table_width(table); i++) {
        const vector *cells = &table_column_at(table, i)->cells;
        arena_release(&table->reader.cx->memory, cells->data, cells->capacity);
    }
    forget_cells(table);
    table->drops_cells = true;
}

/* Gathers the batch at the cursor, and moves that on. Listing has checked how the rows are laid
 * out, so here they are simply one value after another. */
static row_range gather_batch(context *cx, json_table *table, batch_limit limit, batch_cursor *at) {
    for (size_t i = 0; i < table_width(table); i++) {
        json_column *c = table_column_at(table, i);
        c->cells = (vector){0};
        c->values = (json_extent){0};
        c->next_row = 0;
    }
    table->members = (vector){0};
    uint64_t first = table->row = table->first_row + at->row;
    uint64_t end = least(table->end_row, saturating_add(first, limit.rows));
    for (uint64_t bytes = 0; table->row < end && bytes < limit.bytes && !failed(cx);) {
        const row_file *file = table_file_of(table, table->row);
        const uint8_t *start = file->text.data + at->offset;
        json j = json_in(cx, &table->reader, start);
        j.end = span_end(file->text);
        j.is_quiet = true;
        do {
            j.at += json_peek(&j) == ',';
            json_peek(&j);
        } while (table_add_row(table, &j) && table->row < least(end, file->end_row) &&
                 bytes + (uint64_t)(j.at - start) < limit.bytes);
        bytes += (uint64_t)(j.at - start);
        at->offset = table->row < file->end_row ? (uint64_t)(j.at - file->text.data) : 0;
    }
    at->row = table->row - table->first_row;
    return (row_range){first, (size_t)(table->row - first)};
}

static bool gather_again(json_table *table) {
    gather_batch(table->reader.cx, table, (batch_limit){UINT64_MAX, UINT64_MAX},
                 &(batch_cursor){0});
    return !failed(table->reader.cx);
}

/* Its rows must have the shape of those before it. */
static bool read_batch(context *cx, const json_column *c, row_range range, tensor *t,
                       list_holes *met) {
    const settled_column *own = c->settled;
    if (!column_read(cx, c, range, &own->hints, own->whole.dtype, t, met)) {
        return false;
    }
    shape before = own->whole.shape;
    if (!own->whole.dtype ||
        (t->shape.rank == before.rank && memcmp(t->shape.dims + 1, before.dims + 1,
                                                (before.rank - 1) * sizeof *before.dims) == 0)) {
        return true;
    }
    report(cx, TENCONV_RAGGED, c->values.at,
           "the rows from %" PRIu64
           " on have the shape %s, but those before them have %s: give all "
           "one shape",
           range.first, shape_phrase((shape){t->shape.dims + 1, t->shape.rank - 1}).text,
           shape_phrase((shape){before.dims + 1, before.rank - 1}).text);
    return column_offer_exclusion(cx, c);
}

static void add_to_settled(context *cx, settled_column *own, const tensor *part,
                           const list_holes *met) {
    if (!own->dims) {
        if (!(own->dims = allocate(cx, part->shape.rank, sizeof *own->dims))) {
            return;
        }
        memcpy(own->dims, part->shape.dims, part->shape.rank * sizeof *own->dims);
        own->dims[0] = 0;
        own->whole.shape = (shape){own->dims, part->shape.rank};
    }
    own->dims[0] += part->shape.dims[0];
    own->whole.dtype = part->dtype;
    own->whole.is_ref = part->is_ref;
    own->whole.count += part->count;
    uint64_t count = own->holes.found.count + met->found.count;
    own->holes.found = own->holes.found.count ? own->holes.found : met->found;
    own->holes.found.count = count;
    own->holes.filling = met->filling.type ? met->filling : own->holes.filling;
}

static void settle_part(context *cx, const json_column *c, row_range range, batch_cursor start) {
    settled_column *own = c->settled;
    tensor part = {.name = c->name};
    list_holes met;
    attempt before;
    attempt_start(cx, &before);
    own->is_refused = !read_batch(cx, c, range, &part, &met);
    attempt_drop(&before);
    own->refused_at = start;
    if (!own->is_refused) {
        add_to_settled(c->table->reader.cx, own, &part, &met);
    }
}

static void want_cells(const tensor *tensors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        column_of_tensor(&tensors[i])->keeps_cells = true;
    }
}

static bool settle(context *cx, row_batches *self, batch_limit limit, const tensor *tensors,
                   const tensor_hints *hints, size_t count) {
    json_table *table = (json_table *)self;
    line_batches_drop_cells(table);
    for (size_t i = 0; i < count && !failed(cx); i++) {
        json_column *c = column_of_tensor(&tensors[i]);
        if (!tensors[i].is_row_lengths && (c->settled = allocate(cx, 1, sizeof *c->settled))) {
            *c->settled = (settled_column){hints[i], .limit = limit};
        }
    }
    context *scratch = scratch_new(cx);
    STILL_PROGRESS_SCOPE(cx);
    for (batch_cursor at = {0}; at.row < self->rows && !failed(cx);) {
        batch_cursor start = at;
        want_cells(tensors, count);
        row_range range = gather_batch(scratch, table, limit, &at);
        for (size_t i = 0; i < count && !failed(cx); i++) {
            const json_column *c = column_of_tensor(&tensors[i]);
            if (!tensors[i].is_row_lengths && !c->settled->is_refused) {
                settle_part(scratch, c, range, start);
            }
        }
        forget_cells(table);
        scratch_clear(scratch);
    }
    return !failed(cx);
}

static void warn_of_holes(context *cx, const json_column *c) {
    const list_holes *met = &c->settled->holes;
    holes_warn(cx, c->facts.has_lists ? &met->found : &c->facts.absent, &met->filling);
}

/* A column that was refused is refused again, for the error. */
static bool load_settled(context *cx, json_column *c, tensor *t, const tensor_hints *hints) {
    const settled_column *own = c->settled;
    if (own->is_refused) {
        batch_cursor at = own->refused_at;
        forget_cells(c->table);
        c->keeps_cells = true;
        row_range range = gather_batch(cx, c->table, own->limit, &at);
        if (!failed(cx)) {
            read_batch(cx, c, range, t, &(list_holes){0});
        }
        forget_cells(c->table);
        return false;
    }
    if (hints->wanted != LOAD_SHAPE || hints->shape) {
        return false;
    }
    t->dtype = own->whole.dtype;
    t->is_ref = own->whole.is_ref;
    t->shape = own->whole.shape;
    t->count = own->whole.count;
    t->lacks_values = true;
    if (!hinted_dtype(&own->hints)) {
        infer_conclude(cx, t, t->dtype, &own->hints, "no dtype was given");
    }
    warn_of_holes(cx, c);
    return true;
}

static bool take(context *cx, row_batches *self, batch_limit limit, batch_cursor *at,
                 tensor *tensors, size_t count) {
    json_table *table = (json_table *)self;
    forget_cells(table);
    want_cells(tensors, count);
    row_range range = gather_batch(cx, table, limit, at);
    for (size_t i = 0; i < count && !failed(cx); i++) {
        tensor *t = &tensors[i];
        const json_column *c = column_of_tensor(t);
        TENSOR_SCOPE(cx, table->doc, t);
        if (t->is_row_lengths) {
            column_read_lengths(cx, c, range, t);
        } else if (!c->settled->is_refused && read_batch(cx, c, range, t, &(list_holes){0})) {
            warn_of_holes(cx, c);
        }
    }
    forget_cells(table);
    return !failed(cx);
}

row_batches *line_batches_offer(json_table *table) {
    enum { VALUE_BYTES = 8 };
    uint64_t rows = table->end_row - table->first_row;
    uint64_t weight = table->text_bytes + rows * table->columns.size;
    for (size_t i = 0; i < table_width(table); i++) {
        weight += table_column_at(table, i)->values.most * VALUE_BYTES;
    }
    table->gather_again = gather_again;
    table->load_settled = load_settled;
    table->batches =
        (row_batches){rows, table->text_bytes, take, settle,
                      .prefers_whole = weight <= table->reader.cx->job->max_tensor / 2};
    return &table->batches;
}
