#include "format/csv/comments.h"

#include "base/ascii.h"
#include "base/vector.h"

/* What the other rows are like. */
typedef struct pattern {
    unsigned *kinds; /* of each column */
    size_t width;    /* of `kinds`: the cells of the first row */
    size_t extent;   /* no row has a cell filled past this */
    bool has_values; /* some column holds numbers or bools */
} pattern;

static bool has_comment(const uint8_t *start, const uint8_t *end) {
    for (const uint8_t *at = start; (at = memchr(at, '#', (size_t)(end - at))); at++) {
        if ((at == start || is_line_end(at[-1])) && csv_at_comment(at, end)) {
            return true;
        }
    }
    return false;
}

/* A first column that starts with a number is refused if it holds text too, so this spares a table
 * of numbers the search. */
static bool may_start_with_text(const csv_table_start *table) {
    csv_cursor c = table->body;
    csv_cell cell;
    return table->has_strings || !csv_next_row(&c) || !(csv_next_kind(&c, &cell) & CELL_VALUE);
}

static bool holds_values(unsigned kinds) {
    return kinds & CELL_VALUE && !(kinds & CELL_STRING);
}

/* A row that breaks off, or is of another length, may be the rest of a quoted cell that began on a
 * line with a #. It tells nothing here, and is refused later if it is not. */
static bool learn_pattern(const csv_table_start *table, pattern *rows) {
    csv_cursor c = table->body;
    *rows = (pattern){.width = table->top->count, .extent = table->top->extent};
    rows->kinds = allocate_zeroed(c.cx, rows->width, sizeof *rows->kinds);
    for (csv_row row; rows->kinds && c.at < c.end && !failed(c.cx);) {
        if (!csv_read_row(&c, &row)) {
            break;
        }
        csv_cursor cells = c;
        csv_cell cell;
        cells.at = row.at;
        cells.in_row = row.count >= table->top->extent && row.extent <= rows->width;
        rows->extent = cells.in_row ? (size_t)greatest(rows->extent, row.extent) : rows->extent;
        for (size_t i = 0; i < row.extent && cells.in_row; i++) {
            rows->kinds[i] |= csv_next_kind(&cells, &cell);
        }
    }
    for (size_t i = 0; rows->kinds && i < rows->width; i++) {
        rows->has_values |= holds_values(rows->kinds[i]);
    }
    return forgive(c.cx);
}

/* Reads the line that `c` is in, as far as it fits. */
static bool can_be_row(csv_cursor *c, const pattern *rows) {
    csv_cell cell;
    size_t count = 0;
    for (unsigned kind = 0; (kind = csv_next_kind(c, &cell)); count++) {
        bool fits = kind == CELL_EMPTY ||
                    (count < rows->width &&
                     (!holds_values(rows->kinds[count]) || kind & (CELL_VALUE | CELL_GROUPED) ||
                      csv_is_missing_word(cell.text)));
        if (!fits) {
            return false;
        }
    }
    bool is_whole = !failed(c->cx);
    return forgive(c->cx) && is_whole && count >= rows->extent;
}

/* Goes through the lines from `c` on, and adds those that can be rows to `found`. */
static void find_rows(csv_cursor c, const pattern *rows, vector *found, const uint8_t **last) {
    const uint8_t *tried = c.at; /* no text is searched twice for a closing quote */
    while (c.at < c.end && !failed(c.cx)) {
        csv_cursor line = c;
        line.at = c.at = csv_past_empty_lines(c.at, c.end, c.separator, ' ');
        line.in_row = true;
        if (c.at < c.end && csv_at_comment(c.at, c.end)) {
            const uint8_t *next = csv_past_line(c.at, c.end);
            line.end = c.at < tried ? next : c.end;
            bool is_row = (rows->extent == 1 || memchr(c.at, c.separator, (size_t)(next - c.at))) &&
                          can_be_row(&line, rows) && vector_add(c.cx, found, &c.at, sizeof c.at);
            tried = line.at > tried ? line.at : tried;
            *last = is_row ? c.at : *last;
            c.at = is_row ? line.at : next;
            continue;
        }
        for (csv_cell cell; csv_next_cell(&line, &cell);) {
            *last = trim_spaces(cell.text).size ? c.at : *last;
        }
        c.at = line.at;
    }
    forgive(c.cx);
}

/* Names above numbers are surely the header. And above values, a line that needs no number to fit
 * would not be a row, but turn into a header. */
static bool may_have_rows_above(const csv_table_start *table, const pattern *rows) {
    bool needs_number = false;
    for (size_t i = 1; i < rows->width; i++) {
        needs_number |= holds_values(rows->kinds[i]);
    }
    return table->has_header ? !rows->has_values
                             : needs_number || !(table->top->kinds & CELL_VALUE);
}

const csv_hash_rows *csv_find_hash_rows(const csv_table_start *table, const uint8_t **last) {
    csv_cursor c = table->body;
    pattern rows;
    if (!may_start_with_text(table) || !has_comment(table->start, c.end) ||
        !learn_pattern(table, &rows)) {
        return NULL;
    }
    unsigned first = table->is_first_string ? CELL_TEXT : rows.kinds[0];
    bool is_named = table->has_header && table->top->first == 0;
    if (!(first & CELL_STRING) && (first & CELL_VALUE || !is_named)) {
        return NULL;
    }
    rows.kinds[0] = CELL_TEXT;
    c.at = may_have_rows_above(table, &rows) ? table->start : table->top->at;
    vector found = {0};
    find_rows(c, &rows, &found, last);
    csv_hash_rows *all = found.size ? allocate(c.cx, 1, sizeof *all) : NULL;
    if (all) {
        *all = (csv_hash_rows){VECTOR_COUNT(found, const uint8_t *),
                               VECTOR_ITEMS(found, const uint8_t *)};
    }
    return all;
}
