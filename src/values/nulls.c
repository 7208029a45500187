#include "values/nulls.h"

#include "base/remedy.h"

static const uint8_t *cell_at(const list_source *source, size_t row) {
    return source->rows ? source->rows->cells[row] : source->values.at;
}

static json reader_at(const list_source *source, size_t row) {
    return source->rows ? rows_reader_at(source->rows, &source->reader, row)
                        : json_at(&source->reader, source->values.at);
}

static size_t cell_count(const list_source *source) {
    return source->rows ? source->rows->count : 1;
}

static const dtype *dtype_of_others(const nesting *n) {
    const list_source *source = n->source;
    const column_facts *column = list_column(source);
    leaf_survey found = column ? column->survey : (leaf_survey){0};
    for (size_t i = 0; !column && !found.is_settled && i < cell_count(source); i++) {
        survey_leaves(reader_at(source, i), i, &found);
    }
    return survey_dtype(&found, n->leaves.hints);
}

static uint64_t count_nulls(const list_source *source) {
    uint64_t count = 0;
    for (size_t i = 0; i < cell_count(source); i++) {
        count += cell_at(source, i) ? survey_nulls(reader_at(source, i)) : 0;
    }
    return count;
}

/* A value of `missing` that this tensor can hold; NULL if none can be given for it. */
static const char *filling_for(const context *cx, const dtype *type, const tensor_hints *hints) {
    if (type && type->kind == KIND_STRING) {
        return cx->job->focus.subject ? "" : NULL;
    }
    bool needs_integer = (type && hints->dtype && dtype_is_integer(type)) ||
                         (hints->cast && dtype_is_integer(dtype_of(hints->cast)));
    return type && type->kind == KIND_BOOL ? "false" : needs_integer ? "0" : "nan";
}

bool nulls_plan(context *cx, nesting *n, tensor *t) {
    leaf_reader *leaves = &n->leaves;
    const column_facts *column = list_column(n->source);
    tensor_hints hints = *leaves->hints;
    hints.dtype = t->dtype ? t->dtype->value : 0;
    const dtype *seen = t->dtype ? t->dtype : dtype_of_others(n);
    leaves->retry = leaves->type;
    if (!column && (!holes_hint(&hints, seen) || holes_are_refused(&hints, seen))) {
        leaves->fills_nulls = false;
        n->advised_filling = filling_for(cx, seen, &hints);
        return !failed(cx);
    }
    bool are_cells = column && !column->has_lists;
    holes found = are_cells                              ? column->absent
                  : column && column->survey.nulls.count ? column->survey.nulls
                                                         : n->nulls;
    if (!holes_plan(cx, t, &hints, &found, seen, &leaves->filling)) {
        /* Only the error needs the count so soon, and counting takes a slow pass. */
        if (!are_cells && forgive(cx)) {
            found.count = greatest(found.count, count_nulls(n->source));
            holes_plan(cx, t, &hints, &found, seen, &leaves->filling);
        }
        return false;
    }
    bool keeps_type = t->dtype || (n->source->rows && n->source->rows->dtype_so_far);
    leaves->retry = keeps_type ? leaves->type : leaves->filling.type;
    return true;
}

void nulls_advise(context *cx, const nesting *n) {
    const char *value = n->advised_filling;
    if (!value || cx->job->error.code != TENCONV_INVALID_VALUE) {
        return;
    }
    if (*value) {
        fault_add(cx, ". If it is a missing value, pass " ADVISED_OWN("missing=%s"), value);
    }
    remedy_set_own(cx, "missing", value);
}
