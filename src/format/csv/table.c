#include "format/csv/table.h"

#include "base/ascii.h"
#include "base/remedy.h"
#include "format/csv/tally.h"

static bool refuse_ragged(const csv_table *table, const uint8_t *at, size_t count, size_t others) {
    const csv_frame *frame = &table->frame;
    context *cx = frame->body.cx;
    report(cx, TENCONV_RAGGED, at,
           "this row has %zu cell%s, but one above it has %zu: give every row as many", count,
           plural(count), others);
    bool may_be_commas = least(count, others) == 1 && frame->body.separator == ',' &&
                         !(frame->has_header && frame->top.count > 1);
    /* With no separator, a quoted cell that others follow would be malformed. */
    const uint8_t after_quotes[] = {'"', frame->body.separator};
    bool has_quotes = memmem(frame->top.at, (size_t)(frame->end - frame->top.at), after_quotes,
                             sizeof after_quotes);
    if (!has_quotes && (may_be_commas || frame->body.separator == ' ')) {
        fault_add(cx, may_be_commas ? ". If this is one column with decimal commas"
                                    : ". Spaces separate them; if this is one column");
        fault_add(cx, ", pass " ADVISED("separator=none"));
        remedy_set(cx, "separator", "none");
    }
    if (table->rows == 0 && frame->has_header && others < count) {
        fault_add(cx, ". If the first line is a title, remove it, or leave an empty line below it");
    }
    if (table->rows == 0 && frame->has_header && others + 1 == count) {
        fault_add(cx, "; if it lacks a name for the rows' names, as R writes it, add one");
    }
    return false;
}

/* Rows may differ only in empty cells at their ends, so none is shorter than another's extent. */
static bool survey_row(csv_table *table, csv_cursor *c) {
    const uint8_t *at = c->at;
    size_t count = 0;
    size_t extent = 0;
    csv_cell cell;
    for (unsigned kind = 0; (kind = csv_next_kind(c, &cell)); count++) {
        extent = kind == CELL_EMPTY ? extent : count + 1;
        if (count < table->shortest) {
            table->kinds[count] |= kind;
        }
        table->all |= kind;
    }
    if (!failed(c->cx) && (extent > table->shortest || count < table->width)) {
        return refuse_ragged(table, at, count,
                             extent > table->shortest ? table->shortest : table->width);
    }
    table->shortest = (size_t)least(table->shortest, count);
    table->width = (size_t)greatest(table->width, extent);
    if (++table->rows % 1024 == 0) {
        progress_reach(c->cx, c->at);
    }
    return may_go_on(c->cx);
}

static bool start_survey(csv_table *table) {
    const csv_frame *frame = &table->frame;
    table->all = 0;
    table->width = frame->top.extent;
    table->shortest = frame->top.count;
    table->rows = 0;
    table->gap = table->spacer = NULL;
    table->places = (vector){0};
    if (!table->kinds) {
        table->kinds = allocate_zeroed(frame->body.cx, frame->top.count, sizeof *table->kinds);
    }
    csv_cursor c = csv_cursor_at(frame, frame->top.at);
    csv_cell cell;
    for (size_t i = 0; table->kinds && frame->has_header && csv_next_cell(&c, &cell); i++) {
        table->kinds[i] |= trim_spaces(cell.text).size ? COLUMN_NAMED : 0;
    }
    return table->kinds != NULL;
}

void csv_sum_up(csv_table *table) {
    table->all = 0;
    table->kept = 0;
    for (size_t i = 0; i < table->width; i++) {
        table->kept += csv_is_kept(table, i);
        table->all |= csv_is_kept(table, i) ? table->kinds[i] & ~(unsigned)COLUMN_FLAGS : 0;
    }
}

static bool is_only_numbers(unsigned kinds) {
    return !(kinds & ~(unsigned)(CELL_NUMBER | CELL_POINT | CELL_HOLE));
}

/* Whether a survey may stop yet. */
typedef struct stopping {
    bool is_allowed;
    size_t shown;    /* the first so many columns have had a number */
    bool needs_real; /* the rest may have one, so integers do not tell the dtype */
} stopping;

/* For the kinds of the rows so far. */
static bool can_stop(const csv_table *table, unsigned kinds, stopping *stop) {
    while (stop->shown < table->frame.top.count && table->kinds[stop->shown] & CELL_NUMBER) {
        stop->shown++;
    }
    if (stop->shown < table->frame.top.count || !is_only_numbers(kinds)) {
        return false;
    }
    const csv_cursor *body = &table->frame.body;
    if (!(kinds & CELL_REAL) && !stop->needs_real) {
        stop->needs_real = csv_may_have_reals(span_between(body->at, body->end));
    }
    return kinds & CELL_REAL || !stop->needs_real;
}

/* The table is one tensor, so its columns need no kinds of their own. It goes on if its rows cannot
 * all be whole, to find the fault. */
static bool stop_early(csv_table *table, unsigned kinds, stopping *stop) {
    if (!stop->is_allowed || !can_stop(table, kinds, stop)) {
        return false;
    }
    stop->is_allowed = false;
    const csv_cursor *body = &table->frame.body;
    uint64_t rows = csv_count_rows(*body);
    if (failed(body->cx) ||
        saturating_mul(rows, table->width) > (size_t)(body->end - body->at) + 1) {
        forgive(body->cx);
        return false;
    }
    for (size_t i = 0; i < table->width; i++) {
        table->kinds[i] |= kinds;
    }
    table->all = kinds;
    table->kept = table->width;
    table->rows = rows;
    table->places = (vector){0};
    return true;
}

static bool keep_place(csv_table *table, const csv_cursor *c) {
    if (table->rows < table->most_places) {
        return vector_add(c->cx, &table->places, &c->at, sizeof c->at);
    }
    arena_release(&c->cx->memory, table->places.data, table->places.capacity);
    table->places = (vector){0};
    return true;
}

bool csv_survey(csv_table *table, bool may_stop) {
    const csv_row *top = &table->frame.top;
    csv_cursor c = table->frame.body;
    span body = span_between(table->frame.has_header ? c.at : top->at, c.end);
    stopping stop = {.is_allowed = may_stop && (!table->frame.has_header || top->count == 1) &&
                                   !(c.has_decimal_comma && memchr(body.data, ',', body.size))};
    bool keeps_places = !table->kinds && top->count > 1; /* one that stopped is read by rows */
    bool going = start_survey(table);
    if (going && !table->frame.has_header && top->filled == top->count &&
        !(top->kinds & CELL_HOLE)) {
        stop.shown = top->count; /* which spares a long first row a second look */
        if (stop_early(table, top->kinds, &stop)) {
            return true;
        }
    }
    while (going && csv_next_row(&c)) {
        table->gap = table->gap || !table->rows ? table->gap : c.gap;
        table->spacer = table->spacer ? table->spacer : c.spacer;
        const uint8_t *start = table->rows ? table->filled.data : c.at;
        going = (!keeps_places || keep_place(table, &c)) && survey_row(table, &c);
        table->filled = span_between(start, c.at);
        if (going && stop_early(table, table->all, &stop)) {
            return true;
        }
    }
    if (failed(c.cx)) {
        return false;
    }
    table->spacer = table->spacer ? table->spacer : c.spacer;
    csv_sum_up(table);
    table->is_surveyed = true;
    return true;
}
