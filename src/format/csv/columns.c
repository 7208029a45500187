/* Each row keeps the place that reading has reached in it, so columns that are read in their order
 * pass every cell once. For any other order there are marks, made when they are first needed. */
#include "format/csv/columns.h"

#include "text/plain_number.h"

enum { COLUMNS_PER_MARK = 16 };
enum { ROWS_AHEAD = 16, CELL_BYTES = 24 }; /* what is fetched before it is read */

static size_t marks_per_row(const csv_table *table) {
    return (table->width - 1) / COLUMNS_PER_MARK + 1;
}

static bool make_places(csv_run *run) {
    csv_cursor c = csv_run_start(run);
    const uint8_t **places = allocate(run->cx, run->rows, sizeof *places);
    for (const uint8_t **next = places; places && csv_next_row(&c); csv_pass_row(&c)) {
        *next++ = c.at;
    }
    run->places = failed(c.cx) ? NULL : places;
    return run->places != NULL;
}

static bool make_marks(csv_run *run) {
    const csv_table *table = run->table;
    csv_cursor c = csv_run_start(run);
    const uint8_t **marks = allocate(run->cx, run->rows * marks_per_row(table), sizeof *marks);
    for (const uint8_t **next = marks; marks && csv_next_row(&c) && may_go_on(c.cx);) {
        csv_cell cell;
        for (size_t i = 0; csv_next_cell(&c, &cell); i++) {
            if (i < table->width && i % COLUMNS_PER_MARK == 0) {
                *next++ = cell.at;
            }
        }
    }
    run->marks = failed(c.cx) ? NULL : marks;
    return run->marks != NULL;
}

/* Stores the cell at *place, and moves on, if it is a plain number. */
static inline bool take_number(csv_values *v, const csv_cursor *c, const uint8_t **place) {
    if (*place == c->end) {
        return false;
    }
    decimal number;
    const uint8_t *stop = decimal_scan(*place, c->end, &number);
    if (!number.is_json || !csv_ends_plainly(c, stop) ||
        !store_plain_number(v->type->number, &number, v->numbers.must_keep,
                            v->data + v->count * dtype_size(v->type))) {
        return false;
    }
    v->count++;
    *place = stop + 1;
    return true;
}

/* Returns how many rows it has read, which is all unless it fails. */
static uint64_t read_cells(csv_values *v, csv_run *run, size_t column) {
    const csv_frame *frame = &run->table->frame;
    context *cx = frame->body.cx;
    const uint8_t **places = run->places;
    const uint64_t rows = run->rows;
    bool is_behind = column < run->place_column;
    if (is_behind && !run->marks && !make_marks(run)) {
        return 0;
    }
    size_t mark = column / COLUMNS_PER_MARK;
    bool uses_marks = is_behind || (run->marks && mark * COLUMNS_PER_MARK > run->place_column);
    size_t start = uses_marks ? mark * COLUMNS_PER_MARK : run->place_column;
    run->place_column = SIZE_MAX; /* until every row has moved on */
    bool are_next = !uses_marks && start == column && v->type->kind != KIND_STRING;
    for (uint64_t row = 0; row < rows; row++) {
        const uint8_t *ahead = places[least(row + ROWS_AHEAD, rows - 1)];
        __builtin_prefetch(ahead);
        __builtin_prefetch(ahead + least(CELL_BYTES, (size_t)(frame->body.end - ahead)));
        if (are_next && may_go_on(cx) && take_number(v, &frame->body, &places[row])) {
            continue;
        }
        csv_cursor c = csv_cursor_at(
            frame, uses_marks ? run->marks[row * marks_per_row(run->table) + mark] : places[row]);
        csv_cell cell = {0};
        for (size_t i = start; i <= column; i++) {
            csv_next_cell(&c, &cell);
        }
        places[row] = c.at;
        if (!csv_store(v, &c, &cell) || !may_go_on(cx)) {
            return row;
        }
    }
    run->place_column = column + 1;
    return rows;
}

/* A column of doubles shows itself in its first rows, and is then read again as float64. Putting
 * their places back keeps that second reading on the fast path, where marks would not. */
bool csv_read_column(csv_values *v, csv_run *run) {
    enum { ROWS_PUT_BACK = 512 };
    if (run->rows == 0 || (!run->places && !make_places(run))) {
        return run->rows == 0;
    }
    const uint8_t *first_places[ROWS_PUT_BACK];
    span before = {(size_t)least(run->rows, ROWS_PUT_BACK) * sizeof *first_places,
                   (const uint8_t *)first_places};
    size_t column_before = run->place_column;
    put_span((uint8_t *)first_places, (span){before.size, (const uint8_t *)run->places});
    uint64_t done = read_cells(v, run, csv_column_in(run->table, v->part->column));
    if (done < run->rows && done < ROWS_PUT_BACK) {
        put_span((uint8_t *)run->places, before);
        run->place_column = column_before;
    }
    return done == run->rows;
}
