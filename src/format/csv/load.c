#include "format/csv/load.h"

#include "base/attempt.h"
#include "base/remedy.h"
#include "format/csv/columns.h"
#include "format/csv/measure.h"
#include "format/csv/plan.h"
#include "format/csv/rows.h"

static bool holds_lists(const csv_values *v) {
    return v->part->lists && !v->part->is_lengths && !v->is_text;
}

static uint64_t count_values(const csv_values *v) {
    return holds_lists(v) ? v->part->lists->count : v->runs->rows * csv_part_width(v->part);
}

static bool start_reading(context *cx, csv_values *v, const tensor_hints *hints) {
    v->numbers = v->is_inferred ? infer_guess(v->type, hints) : (number_guess){.type = v->type};
    v->count = 0;
    v->found = (holes){0};
    return !v->fills || holes_store(cx, &v->filling, v->numbers, &v->filler);
}

/* Only a table whose rows are sound may be refused for its size. */
static bool make_room(context *cx, csv_values *v) {
    uint64_t weight = saturating_mul(v->capacity, least(csv_value_size(v), 8));
    return (has_tensor_room(cx, weight) ||
            (forgive(cx) && csv_finish_surveys(v->part->sheet) && has_tensor_room(cx, weight))) &&
           (v->data = allocate(cx, v->capacity, csv_value_size(v)));
}

static bool read_runs(context *cx, csv_values *v) {
    v->cx = cx;
    bool going = make_room(cx, v);
    for (size_t i = 0; going && i < v->runs->count; i++) {
        csv_run *run = &v->runs->items[i];
        going =
            v->part->column == CSV_ALL_COLUMNS ? csv_read_rows(v, run) : csv_read_column(v, run);
    }
    if (!going && v->data) {
        arena_release(&cx->memory, v->data, (size_t)v->capacity * csv_value_size(v));
        v->data = NULL;
    }
    return going;
}

/* Reads the cells, again with a wider dtype for as long as a number needs it. False with no error
 * where more has become known of the cells, so that the plan must be made anew. */
static bool read_values(context *cx, csv_values *v, const tensor_hints *hints) {
    while (!start_reading(cx, v, hints) || !read_runs(cx, v)) {
        if (!failed(cx) || !v->is_inferred || !(v->type = infer_wider(cx, v->type))) {
            return false;
        }
    }
    return true;
}

/* Finds what reading would, with no memory for values. */
static bool measure_values(context *cx, csv_values *v, const tensor_hints *hints) {
    const csv_measures *found = csv_measure(v->part->sheet, v->part->column);
    if (!found || v->kinds != csv_column_kinds(v->part->sheet, v->part->column)) {
        return false;
    }
    v->type = v->is_inferred ? csv_measured_dtype(found, v->type, hints) : v->type;
    while (!start_reading(cx, v, hints)) { /* the value for holes may need a wider one */
        if (!v->is_inferred || !(v->type = infer_wider(cx, v->type))) {
            return false;
        }
    }
    v->count = v->capacity;
    v->found = !v->fills ? (holes){0} : v->is_text ? found->empties : found->missing;
    return true;
}

static bool settle_shape(context *cx, const csv_values *v, const shape *given, tensor *t) {
    bool is_dense = holds_lists(v) && !v->part->lists->is_ragged;
    uint64_t width = is_dense ? v->part->lists->width : csv_part_width(v->part);
    size_t rank = is_dense || width > 1 ? 2 : 1;
    int64_t dims[] = {(int64_t)(rank == 2 ? v->runs->rows : v->count), (int64_t)width};
    shape form = given ? *given : (shape){0};
    if (!(given ? shape_resolve(cx, &form, t->at, v->count) : shape_copy(cx, &form, dims, rank)) ||
        !tensor_set_shape(cx, t, form, t->at)) {
        return false;
    }
    if (t->count == v->count) {
        return true;
    }
    report(cx, TENCONV_COUNT_MISMATCH, t->at,
           "there %s %" PRIu64 " value%s, but the shape %s holds %" PRIu64
           ": give every value, or correct the shape or leave it out",
           v->count == 1 ? "is" : "are", v->count, plural(v->count), shape_phrase(form).text,
           t->count);
    remedy_drop(cx, "shape");
    return false;
}

static bool conclude(context *cx, const csv_values *v, const tensor_hints *hints, tensor *t) {
    holes_warn(cx, &v->found, &v->filling);
    if (v->is_inferred) {
        infer_conclude(cx, t, v->type, hints, "no dtype was given");
    } else {
        tensor_set_dtype(t, v->part->is_lengths ? DTYPE_INT64 : hinted_dtype(hints));
    }
    t->data = v->data;
    t->stored = v->count;
    return settle_shape(cx, v, hints->shape, t);
}

/* Of all rows. `go` is read_values or measure_values. */
static bool find_values(context *cx, tensor *t, const tensor_hints *hints, csv_values *v,
                        bool (*go)(context *, csv_values *, const tensor_hints *)) {
    const csv_part *part = t->reader_data;
    *v = (csv_values){.part = part, .runs = &part->sheet->files};
    do {
        if (csv_plan(cx, t, hints, v)) {
            v->capacity = count_values(v);
            if (go(cx, v, hints)) {
                return true;
            }
        }
    } while (!failed(cx));
    return false;
}

bool csv_load(context *cx, tensor *t, const tensor_hints *hints) {
    const csv_part *part = t->reader_data;
    t->lacks_values = hints->wanted == LOAD_SHAPE && part->sheet->measures;
    hints = t->lacks_values && part->hints ? part->hints : hints;
    csv_values v;
    return find_values(cx, t, hints, &v, t->lacks_values ? measure_values : read_values) &&
           conclude(cx, &v, hints, t);
}

/* The numbers in the lists of v->runs. */
static uint64_t count_items(context *cx, const csv_values *v) {
    if (!v->part->lists->is_ragged) {
        return v->runs->rows * v->part->lists->width;
    }
    csv_part of_lengths = *v->part;
    of_lengths.is_lengths = true;
    csv_values lengths = {&of_lengths, v->runs, .type = dtype_of(DTYPE_INT64),
                          .capacity = v->runs->rows};
    uint64_t count = 0;
    bool is_read = read_runs(cx, &lengths);
    for (uint64_t i = 0; is_read && i < lengths.count; i++) {
        count += load_uint(lengths.data + i * sizeof(int64_t), sizeof(int64_t));
    }
    return count;
}

bool csv_load_batch(context *cx, tensor *t, const csv_runs *batch) {
    const csv_part *part = t->reader_data;
    csv_values v;
    attempt before;
    attempt_start(cx, &before);
    if (!find_values(cx, t, part->hints, &v, measure_values)) {
        attempt_drop(&before);
        return !failed(cx);
    }
    attempt_keep(&before);
    holes all = v.found;
    v.runs = batch;
    v.capacity = holds_lists(&v) ? count_items(cx, &v) : count_values(&v);
    if (failed(cx) || !read_values(cx, &v, part->hints)) {
        return false;
    }
    v.found = all;
    return conclude(cx, &v, part->hints, t);
}
