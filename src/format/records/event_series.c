#include "format/records/event_series.h"

#include "protobuf/syntaxes.h"
#include "values/proto.h"
#include "values/stack.h"

/* The `reader_data` of a tensor with a row for each point. */
typedef struct series_column {
    const event_points *points;
    point_walk batches; /* after the last batch that was taken */
} series_column;

typedef struct series_batches {
    row_batches batches; /* first, so that its `take` finds the rest */
    const document *doc;
} series_batches;

static bool load_point(context *cx, tensor *t, const tensor_hints *hints) {
    const event_point *point = t->reader_data;
    if (point->is_simple) {
        tensor_set_dtype(t, DTYPE_FLOAT32);
        return tensor_set_shape(cx, t, (shape){0}, NULL) &&
               tensor_take_bytes(cx, t, point->bytes, "simple_value");
    }
    t->proto = message_new(cx, TENSOR_PROTO);
    return (t->proto && message_read_wire(cx, &tensor_dialect, point->bytes, t->proto, 0) &&
            tensor_load_proto(cx, t, hints)) ||
           record_blame(cx, point->record_index);
}

/* The points that follow `start` of a walk. */
typedef struct point_range {
    point_walk *walk;
    uint64_t start;
} point_range;

/* The points are asked for in order, some of them twice. */
static bool read_point(context *cx, const void *from, uint64_t index, tensor *part, span *bytes) {
    const point_range *range = from;
    point_walk *walk = range->walk;
    if (walk->passed == range->start + index) {
        point_walk_next(walk);
    }
    *part = (tensor){.reader_data = &walk->point};
    *bytes = walk->point.bytes;
    return load_point(cx, part, &(tensor_hints){.check = true});
}

static bool make_vector(context *cx, tensor *t, uint64_t length) {
    t->stored = length;
    return tensor_set_length(cx, t, length);
}

/* The dtype and shape of so many points, by the first of the series. */
static bool outline_values(context *cx, tensor *t, uint64_t rows) {
    const series_column *column = t->reader_data;
    point_walk walk = point_walk_start(column->points);
    tensor first;
    span bytes;
    if (!read_point(cx, &(point_range){&walk, 0}, 0, &first, &bytes) || !make_vector(cx, t, rows)) {
        return false;
    }
    t->dtype = first.dtype;
    t->is_ref = first.is_ref;
    t->stored = 0;
    return tensor_set_stacked_shape(cx, t, t->shape, first.shape);
}

/* Nearly all series are of float32 scalars, which need no message to be read. */
static bool take_scalars(context *cx, tensor *t, point_walk *walk) {
    uint8_t *values = has_tensor_room(cx, t->count * sizeof(float))
                          ? allocate(cx, t->count, sizeof(float))
                          : NULL;
    for (uint64_t i = 0; values && i < t->count && may_go_on_at(cx, i) && point_walk_next(walk);
         i++) {
        memcpy(values + i * sizeof(float), span_end(walk->point.bytes) - sizeof(float),
               sizeof(float));
    }
    tensor_set_dtype(t, DTYPE_FLOAT32);
    t->data = values;
    return !failed(cx);
}

static bool take_values(context *cx, tensor *t, point_walk *walk, uint64_t rows) {
    const series_column *column = t->reader_data;
    if (rows == 0) {
        return outline_values(cx, t, 0);
    }
    if (!make_vector(cx, t, rows)) {
        return false;
    }
    if (column->points->scalar_count == column->points->count) {
        return take_scalars(cx, t, walk);
    }
    return tensor_stack(cx, &(stacking){t, read_point, &(point_range){walk, walk->passed}}, t);
}

static bool take_steps(context *cx, tensor *t, point_walk *walk, uint64_t rows) {
    int64_t *steps = make_vector(cx, t, rows) ? allocate(cx, rows, sizeof *steps) : NULL;
    for (uint64_t i = 0; steps && i < rows && may_go_on_at(cx, i) && point_walk_next(walk); i++) {
        steps[i] = walk->point.step;
    }
    tensor_set_dtype(t, DTYPE_INT64);
    t->data = steps;
    return !failed(cx);
}

static bool load_values(context *cx, tensor *t, const tensor_hints *hints) {
    enum { FEW_POINTS = 4096 }; /* cost little, and give the size of their strings */
    const event_points *points = ((const series_column *)t->reader_data)->points;
    point_walk walk = point_walk_start(points);
    t->lacks_values = hints->wanted == LOAD_SHAPE && points->count > FEW_POINTS;
    return t->lacks_values ? outline_values(cx, t, points->count)
                           : take_values(cx, t, &walk, points->count);
}

static bool load_steps(context *cx, tensor *t, const tensor_hints *hints) {
    const event_points *points = ((const series_column *)t->reader_data)->points;
    point_walk walk = point_walk_start(points);
    tensor_set_dtype(t, DTYPE_INT64);
    t->lacks_values = hints->wanted == LOAD_SHAPE;
    return t->lacks_values ? make_vector(cx, t, points->count)
                           : take_steps(cx, t, &walk, points->count);
}

static void add_column(const reading *r, const event_series *series, tensor listed) {
    series_column *column = allocate(r->cx, 1, sizeof *column);
    if (column) {
        *column = (series_column){&series->points, point_walk_start(&series->points)};
        listed.reader_data = column;
        document_add(r->cx, r->doc, &listed);
    }
}

static void add_each_point(const reading *r, const event_series *series, tensor listed) {
    context *cx = r->cx;
    listed.load = load_point;
    listed.name_yields = true;
    event_point *next = allocate(cx, series->points.count, sizeof *next);
    for (point_walk walk = point_walk_start(&series->points);
         next && !failed(cx) && point_walk_next(&walk); next++) {
        *next = walk.point;
        listed.name = name_join(cx, series->tag, name_of_number(cx, walk.passed - 1));
        listed.reader_data = next;
        document_add(cx, r->doc, &listed);
    }
}

void series_list(const reading *r, const event_series *series) {
    tensor listed = {
        .name = series->tag, .is_named = true, .at = series->tag.data, .load = load_values};
    (event_series_agrees(series) ? add_column : add_each_point)(r, series, listed);
    listed.name = name_join(r->cx, series->tag, span_of("step"));
    listed.name_yields = true;
    listed.load = load_steps;
    add_column(r, series, listed);
}

static bool has_rows(const tensor *t) {
    return t->load != load_point;
}

/* By the series that have not ended. One with few points may have large ones, such as images, and
 * a writer repeats each name in every row. */
static uint64_t rows_within(uint64_t bytes, uint64_t row, const tensor *tensors, size_t count) {
    uint64_t row_bytes = 1;
    for (size_t i = 0; i < count; i++) {
        const event_points *points = ((const series_column *)tensors[i].reader_data)->points;
        if (row < points->count) {
            row_bytes +=
                tensors[i].name.size +
                (tensors[i].load == load_values ? points->bytes / points->count : sizeof(int64_t));
        }
    }
    return bytes / row_bytes + 1;
}

static bool take_batch(context *cx, row_batches *self, batch_limit limit, batch_cursor *at,
                       tensor *tensors, size_t count) {
    const document *doc = ((series_batches *)self)->doc;
    uint64_t end = least(self->rows, at->row + rows_within(limit.bytes, at->row, tensors, count));
    for (size_t i = 0; i < count && !failed(cx); i++) {
        tensor *t = &tensors[i];
        series_column *column = (series_column *)t->reader_data;
        point_walk *walk = &column->batches;
        TENSOR_SCOPE(cx, doc, t);
        if (at->row == 0) { /* batches are taken in order, from the first on */
            *walk = point_walk_start(column->points);
        }
        t->first_row = walk->passed;
        uint64_t rows = least(end, column->points->count) - walk->passed;
        if ((t->load == load_steps ? take_steps : take_values)(cx, t, walk, rows) &&
            t->stored < t->count && column->points->count > 1 && !dtype_holds_messages(t->dtype)) {
            tensor_expand(cx, t); /* as this lone point would have been among the others */
        }
    }
    at->row = end;
    return !failed(cx);
}

bool series_offer_batches(const reading *r, const event_log *log, uint64_t input_bytes) {
    series_batches *offer = allocate(r->cx, 1, sizeof *offer);
    if (!offer) {
        return false;
    }
    *offer =
        (series_batches){{.bytes = input_bytes, .take = take_batch, .has_rows = has_rows}, r->doc};
    for (size_t i = 0; i < VECTOR_COUNT(log->series, event_series); i++) {
        uint64_t count = VECTOR_ITEMS(log->series, event_series)[i].points.count;
        offer->batches.rows = greatest(offer->batches.rows, count);
    }
    r->doc->batches = &offer->batches;
    return true;
}
