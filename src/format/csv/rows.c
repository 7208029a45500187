/* The fast path. The cursor reads the first row and so checks its gaps; from there the number layer
 * takes every number that is followed by the very same bytes, and the cursor whatever it leaves. */
#include "format/csv/rows.h"

#include "format/csv/empties.h"
#include "format/csv/patch.h"
#include "text/literal.h"
#include "text/long_rows.h"

/* Its `length` is 0 where the first row is no pattern for the others. */
static number_rows learn_gaps(const csv_values *v, const csv_run *run) {
    const csv_table *table = run->table;
    number_rows gaps = {.length = table->width};
    csv_cursor c = csv_run_start(run);
    csv_cell cell;
    const uint8_t *stop = NULL;
    bool is_plain = v->type->kind != KIND_STRING && !v->part->lists &&
                    table->kept == table->width && csv_next_row(&c);
    for (size_t i = 0; is_plain && csv_next_cell(&c, &cell); i++) {
        is_plain = !cell.is_quoted && (i < table->width || cell.text.size == 0);
        gaps.between = i == 1 ? span_between(stop, cell.at) : gaps.between;
        stop = i < table->width ? span_end(cell.text) : stop;
    }
    bool has_next = is_plain && csv_next_row(&c);
    if (!is_plain || (c.gap && table->width == 1) || (c.spacer && !table->is_surveyed)) {
        return (number_rows){0};
    }
    gaps.row_end = has_next ? span_between(stop, c.at) : span_of("\n");
    gaps.between = table->width == 1 ? gaps.row_end : gaps.between;
    return gaps;
}

/* Reads on from gaps->column, and returns whether it got anywhere. */
static bool read_fast(csv_values *v, csv_cursor *c, number_rows *gaps) {
    span rest = span_between(c->at, c->end);
    bool lost = false;
    gaps->must_keep = v->numbers.must_keep;
    size_t count =
        long_rows_read(c->cx, v->type->number, &rest, gaps, (size_t)(v->capacity - v->count),
                       v->data + v->count * dtype_size(v->type), &lost);
    if (lost) {
        literal_warn_lost_in_run(c->cx, (number_target){v->type->number, v->type->name});
    }
    v->count += count;
    c->at = rest.data;
    c->in_row = gaps->column > 0 || count == 0;
    return count > 0;
}

/* Whether the plan that `v` was started with holds for cells of these kinds. */
static bool is_planned(const csv_values *v, unsigned kinds) {
    unsigned planned = v->kinds | CELL_NUMBER | CELL_POINT | (v->fills ? CELL_HOLE : 0);
    return !(kinds & ~planned);
}

/* At something that the survey has not reached, and that is no number or hole in its place. */
static bool survey_rest(const csv_values *v, csv_table *table) {
    return table->is_surveyed || (csv_finish_survey(table) && is_planned(v, table->all));
}

/* Of a table whose survey has stopped early. `count` is of the row's cells so far. */
static bool check_cell(const csv_values *v, csv_table *table, const csv_cursor *c,
                       const csv_cell *cell, uint64_t count) {
    unsigned kind = csv_kind_of(c, cell);
    /* Spaces leave no cell empty: the fast path has taken a short row's last for a gap. */
    bool is_short = kind == CELL_EMPTY && c->separator == ' ' && !cell->is_quoted;
    if (is_short || c->in_row != (count < table->width) || !(kind & (CELL_NUMBER | CELL_HOLE))) {
        return survey_rest(v, table);
    }
    table->all |= kind & ~(unsigned)(CELL_NUMBER | CELL_POINT);
    return is_planned(v, kind);
}

static bool read_slowly(csv_values *v, csv_table *table, csv_cursor *c, uint64_t *column) {
    csv_cell cell;
    size_t index = (size_t)(*column)++;
    return csv_next_cell(c, &cell) &&
           (table->is_surveyed || check_cell(v, table, c, &cell, *column)) &&
           (!csv_is_kept(table, index) || csv_store(v, c, &cell));
}

bool csv_read_rows(csv_values *v, const csv_run *run) {
    csv_table *table = run->table;
    csv_cursor c = csv_run_start(run);
    c.cx = v->cx;
    number_rows gaps = learn_gaps(v, run);
    uint64_t start = v->count;
    uint64_t patched = v->found.count; /* the holes when patching was last tried */
    bool going = true;
    for (uint64_t noted = start; going && (c.in_row || csv_next_row(&c));) {
        if ((c.spacer || (c.gap && v->count > start && table->kept == 1)) &&
            !survey_rest(v, table)) {
            return false;
        }
        going = (gaps.column < gaps.length && read_fast(v, &c, &gaps)) ||
                read_slowly(v, table, &c, &gaps.column);
        gaps.column = c.in_row ? gaps.column : 0;
        if (going && !c.in_row && v->found.count > patched) {
            csv_read_patched(v, &c, &gaps);
            patched = v->found.count;
        }
        if (v->count - noted >= 4096) {
            noted = v->count;
            progress_reach(c.cx, c.at);
        }
        going = going && !failed(c.cx);
    }
    return going && !failed(c.cx) && (!c.spacer || survey_rest(v, table));
}
