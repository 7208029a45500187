/* Settles the dtype and the shape of a column, or of the whole table. */
#include "format/csv/load.h"

#include "format/csv/columns.h"
#include "format/csv/rows.h"
#include "tensor/hints.h"

static int32_t first_guess(unsigned kinds, const tensor_hints *hints) {
    return kinds & CELL_REAL                 ? hinted_decimals(hints)
           : kinds & CELL_INTEGER            ? DTYPE_INT32
           : kinds & CELL_BOOL               ? DTYPE_BOOL
           : kinds & ~(unsigned)COLUMN_NAMED ? DTYPE_STRING
                                             : DTYPE_FLOAT32;
}

/* A number that is too large for the guess moves it on to the next wider type. */
static bool widen_guess(context *cx, csv_values *v) {
    if (v->is_inferred && v->type->kind == KIND_FLOAT &&
        decimals_may_widen(cx, v->type, v->decimals)) {
        v->type = dtype_of(DTYPE_FLOAT64);
        return true;
    }
    if (!v->is_inferred || cx->error.code != TENCONV_OUT_OF_RANGE || v->type->kind == KIND_FLOAT) {
        return false;
    }
    const uint8_t *digits = cx->error.at + (*cx->error.at == '"');
    if (v->type->value == DTYPE_UINT64 || (v->type->value == DTYPE_INT64 && *digits == '-')) {
        fault_add(cx, ". No integer dtype holds all of these values");
        return false;
    }
    v->type = dtype_of(v->type->value == DTYPE_INT32 ? DTYPE_INT64 : DTYPE_UINT64);
    return forgive(cx);
}

static bool make_room(context *cx, csv_values *v) {
    csv_table *table = v->table;
    size_t columns = v->column == CSV_ALL_COLUMNS ? table->kept : 1;
    size_t weight = columns * (size_t)least(csv_value_size(v), 8);
    /* Only the true number of rows may be refused, not a bound. */
    if (!has_tensor_room(cx, table->rows * weight) &&
        (table->is_surveyed || !forgive(cx) || !csv_survey(table, false) || !csv_check_kinds(v) ||
         !has_tensor_room(cx, table->rows * weight))) {
        return false;
    }
    v->count = 0;
    v->capacity = table->rows * columns;
    v->data = allocate(cx, v->capacity, csv_value_size(v));
    return v->data != NULL;
}

static bool read_values(context *cx, csv_values *v) {
    while (make_room(cx, v)) {
        if (v->column == CSV_ALL_COLUMNS ? csv_read_rows(v) : csv_read_column(v)) {
            return true;
        }
        arena_release(&cx->memory, v->data, (size_t)v->capacity * csv_value_size(v));
        if (!widen_guess(cx, v)) {
            break;
        }
    }
    return false;
}

static bool settle_shape(context *cx, const csv_values *v, const shape *given, tensor *t) {
    size_t columns = v->column == CSV_ALL_COLUMNS ? v->table->kept : 1;
    int64_t dims[] = {(int64_t)(v->count / columns), (int64_t)columns};
    shape form = given ? *given : (shape){0};
    if (!(given ? shape_resolve(cx, &form, t->at, v->count)
                : shape_copy(cx, &form, dims, columns == 1 ? 1 : 2)) ||
        !tensor_set_shape(cx, t, form, t->at)) {
        return false;
    }
    return t->count == v->count ||
           reject(cx, TENCONV_COUNT_MISMATCH, t->at,
                  "there %s %" PRIu64 " value%s, but the shape %s holds %" PRIu64
                  ": give every value, or correct the shape",
                  v->count == 1 ? "is" : "are", v->count, plural(v->count), shape_phrase(form).text,
                  t->count);
}

bool csv_load(context *cx, tensor *t, const tensor_hints *hints) {
    const csv_part *part = t->source;
    csv_table *table = part->table;
    unsigned kinds = part->column == CSV_ALL_COLUMNS ? table->all : table->kinds[part->column];
    int32_t given = hinted_dtype(hints);
    size_t warned = cx->warning_count;
    csv_values v = {table, part->column, dtype_of(given ? given : first_guess(kinds, hints)),
                    .is_inferred = !given, .decimals = hints->decimals};
    v.watches_digits = v.is_inferred && v.type->kind == KIND_FLOAT && !v.decimals;
    if (v.type->kind == KIND_COMPLEX || dtype_holds_messages(v.type)) {
        return reject(cx, TENCONV_INVALID_DTYPE, t->at,
                      "a cell holds a real number, a bool or text, and no %s value: give another "
                      "dtype%s",
                      v.type->name, v.type->kind == KIND_COMPLEX ? ", and convert with cast" : "");
    }
    if (!csv_check_kinds(&v) || !read_values(cx, &v)) {
        return false;
    }
    if (given) {
        tensor_set_dtype(t, given);
    } else {
        tensor_infer_dtype(cx, t, v.type, hints, "no dtype was given", warned);
    }
    t->data = v.data;
    t->stored = v.count;
    return settle_shape(cx, &v, hints->shape, t);
}
