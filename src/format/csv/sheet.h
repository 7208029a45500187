/* The rows that a job reads as one table: those of one file or of several, or a range of them. */
#ifndef FORMAT_CSV_SHEET_H
#define FORMAT_CSV_SHEET_H

#include "format/csv/table.h"
#include "tensor/batches.h"

#define CSV_ALL_COLUMNS SIZE_MAX

/* Rows that follow each other in one file. */
typedef struct csv_run {
    csv_table *table;
    span text;
    uint64_t first_row, rows; /* the first is counted from the sheet's */

    /* For reading a column at a time; see columns.c. */
    const uint8_t **places; /* of each row, the cell of `place_column`; or NULL */
    size_t place_column;
    const uint8_t **marks;
    context *cx; /* what is allocated from this lasts as long as the run */
} csv_run;

typedef struct csv_runs {
    csv_run *items;
    size_t count;
    uint64_t rows;
} csv_runs;

/* Its columns are numbered as in the first file. */
typedef struct csv_sheet {
    row_batches batches; /* first, so that its functions find the rest */
    context *cx;
    const read_request *request;
    const struct document *doc; /* that its tensors are in */
    csv_runs files;
    uint64_t rows_before;          /* that `record` passes over */
    struct csv_measures *measures; /* see measure.h; or NULL */
} csv_sheet;

/* A column of a sheet that is a set. */
typedef struct csv_column {
    const uint8_t *at; /* its first cell; NULL if it is no tensor */
    span name;
    bool is_string; /* by an option, so its cells are never read as numbers */
} csv_column;

static inline csv_table *csv_first_table(const csv_sheet *sheet) {
    return sheet->files.items->table;
}

/* Where a file has that column of the sheet. */
static inline size_t csv_column_in(const csv_table *table, size_t column) {
    return table->order && column != CSV_ALL_COLUMNS ? table->order[column] : column;
}

/* Before the run's first row. */
static inline csv_cursor csv_run_start(const csv_run *run) {
    csv_cursor c = run->table->frame.body;
    c.cx = run->cx;
    c.at = run->text.data;
    c.end = span_end(run->text);
    return c;
}

/* Of the cells of a column, or of all, as far as they are surveyed. */
unsigned csv_column_kinds(const csv_sheet *sheet, size_t column);

/* Takes the surveys that stopped early to their ends. */
bool csv_finish_surveys(const csv_sheet *sheet);

#endif
