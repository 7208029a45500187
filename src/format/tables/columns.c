#include "format/tables/columns.h"

#include "base/remedy.h"
#include "format/tables/cells.h"
#include "tensor/ragged.h"

static list_rows rows_of(const json_column *c, row_range range) {
    const json_table *table = c->table;
    return (list_rows){VECTOR_ITEMS(c->cells, const uint8_t *),
                       range.count,
                       range.first,
                       VECTOR_ITEMS(table->files, row_file),
                       VECTOR_COUNT(table->files, row_file),
                       .column = table->is_request ? NULL : &c->facts};
}

bool column_offer_exclusion(context *cx, const json_column *c) {
    bool is_of_values = cx->job->error.code == TENCONV_INVALID_VALUE ||
                        cx->job->error.code == TENCONV_RAGGED ||
                        cx->job->error.code == TENCONV_OUT_OF_RANGE;
    if (is_of_values && cx->job->focus.subject && !c->table->is_request &&
        advice_count(&cx->job->error.advice) == 0) {
        fault_add(cx, ". To leave the column out, pass " ADVISED("exclude=%s"),
                  printable(*cx->job->focus.subject).text);
        remedy_set_for(cx, "exclude", *cx->job->focus.subject, "");
    }
    return false;
}

/* Among lists a row with no value is an empty one, unless that is refused or cannot be. */
static bool check_absent_lists(context *cx, const json_column *c, const tensor_hints *hints,
                               tensor *t) {
    const column_facts *facts = &c->facts;
    if (!facts->has_lists || facts->has_scalars || facts->absent.count == 0) {
        return true;
    }
    const dtype *seen = survey_dtype(&facts->survey, hints);
    if (holes_are_refused(hints, seen)) {
        return holes_plan(cx, t, hints, &facts->absent, seen, &(hole_filling){0});
    }
    return !c->is_nested ||
           reject(cx, TENCONV_RAGGED, facts->absent.first_at,
                  "%s[%" PRIu64 "] has no value, but other rows have lists of lists, which must "
                  "all have one shape: give it one too",
                  printable(c->table->key).text, facts->absent.first_row);
}

bool column_read(context *cx, const json_column *c, row_range range, const tensor_hints *hints,
                 const dtype *dtype_so_far, tensor *t, list_holes *met) {
    const json_table *table = c->table;
    list_rows rows = rows_of(c, range);
    rows.dtype_so_far = dtype_so_far;
    list_source list = {table->reader, c->values, table->key, &rows, .null_is_nan = false};
    list.values.at = c->values.at ? c->values.at : c->at;
    if (hinted_dtype(hints)) {
        tensor_set_dtype(t, hinted_dtype(hints));
    }
    return (check_absent_lists(cx, c, hints, t) &&
            (met ? list_read_batch(cx, &list, hints, t, met)
                 : list_read(cx, &list, hints->shape, hints, t))) ||
           column_offer_exclusion(cx, c);
}

static bool set_lengths_shape(context *cx, uint64_t rows, tensor *t) {
    t->dtype = dtype_of(DTYPE_INT64);
    return tensor_set_length(cx, t, rows);
}

bool column_read_lengths(context *cx, const json_column *c, row_range range, tensor *t) {
    list_rows rows = rows_of(c, range);
    uint64_t *lengths = has_tensor_room(cx, (uint64_t)range.count * sizeof *lengths)
                            ? allocate(cx, range.count, sizeof *lengths)
                            : NULL;
    for (size_t i = 0; lengths && i < range.count && !failed(cx); i++) {
        lengths[i] = rows.cells[i] ? cell_length(rows_reader_at(&rows, &c->table->reader, i)) : 0;
    }
    t->data = lengths;
    t->stored = range.count;
    return !failed(cx) && set_lengths_shape(cx, range.count, t);
}

/* One pass finds the cells of all columns, unless only this one will be asked for. */
static bool find_all_cells(json_column *c, row_range *all) {
    json_table *table = c->table;
    *all = (row_range){table->first_row, (size_t)(table->end_row - table->first_row)};
    if (c->keeps_cells) {
        return true;
    }
    for (size_t i = 0; i < table_width(table); i++) {
        json_column *other = table_column_at(table, i);
        other->keeps_cells = other == c || table->request->wanted != LIST_ONE;
    }
    return table->gather_again(table);
}

static bool load_values(context *cx, tensor *t, const tensor_hints *hints) {
    json_column *c = (json_column *)t->reader_data;
    row_range all;
    if (c->settled && c->table->load_settled(cx, c, t, hints)) {
        return true;
    }
    return !failed(cx) && find_all_cells(c, &all) && column_read(cx, c, all, hints, NULL, t, NULL);
}

static bool load_lengths(context *cx, tensor *t, const tensor_hints *hints) {
    json_column *c = (json_column *)t->reader_data;
    row_range all;
    t->lacks_values = hints->wanted == LOAD_SHAPE;
    return t->lacks_values ? set_lengths_shape(cx, c->table->end_row - c->table->first_row, t)
                           : find_all_cells(c, &all) && column_read_lengths(cx, c, all, t);
}

json_column *column_of_tensor(const tensor *t) {
    return t->load == load_values || t->load == load_lengths ? (json_column *)t->reader_data : NULL;
}

static bool is_ragged(const json_column *c) {
    const column_facts *facts = &c->facts;
    return c->table->has_names && !c->table->is_request && !facts->has_scalars && !c->is_nested &&
           (c->is_uneven || (c->width && facts->absent.count));
}

static bool list_column_of(const reading *r, json_column *c) {
    c->facts.is_ragged = is_ragged(c);
    tensor t = {.name = c->name,
                .is_named = c->table->has_names,
                .at = c->values.at ? c->values.at : c->at,
                .load = load_values,
                .reader_data = c,
                .name_yields = c->is_index,
                .lacks_dtype = true,
                .looks_like = survey_dtype(&c->facts.survey, &(tensor_hints){0})};
    if (!document_add(r->cx, r->doc, &t) || !c->facts.is_ragged) {
        return !failed(r->cx);
    }
    return document_add(r->cx, r->doc,
                        &(tensor){name_join(r->cx, c->name, span_of(ROW_LENGTHS)), true, t.at,
                                  .load = load_lengths, .reader_data = c, .name_yields = true,
                                  .is_row_lengths = true});
}

bool table_list(const reading *r, json_table *table) {
    table->is_listed = true;
    r->doc->is_set = table->has_names || table_width(table) == 0;
    /* A dataframe's index comes first, even if only a later file has one. */
    for (int is_index = 1; is_index >= 0; is_index--) {
        for (size_t i = 0; i < table_width(table) && !failed(r->cx); i++) {
            json_column *c = table_column_at(table, i);
            if (c->is_index == is_index && !c->is_dropped) {
                list_column_of(r, c);
            }
        }
    }
    return !failed(r->cx);
}
