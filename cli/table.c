#include "cli/table.h"

#include "common/streams.h"
#include "common/terminal.h"

#include <string.h>

/* A wider cell moves only the rest of its own row, or one long name would pad all the others. */
enum { WIDEST_COLUMN = 120 };

void table_cell(table *rows, const char *text, size_t size) {
    size_t *width = &rows->widths[rows->column++];
    if (rows->is_printing && size) {
        for (FILE *out = standard_output(); rows->owed; rows->owed--) {
            putc_unlocked(' ', out);
        }
    }
    size_t columns = print_safely(rows->is_printing ? standard_output() : NULL, text, size);
    if (columns <= WIDEST_COLUMN) {
        *width = columns > *width ? columns : *width;
        rows->owed += *width - columns;
    }
    rows->owed += 2;
}

void table_text(table *rows, const char *text) {
    table_cell(rows, text, strlen(text));
}

void table_end_row(table *rows) {
    rows->column = rows->owed = 0;
    if (rows->is_printing) {
        putc('\n', standard_output());
    }
}

void table_drop_column(table *rows, size_t column) {
    memmove(rows->widths + column, rows->widths + column + 1,
            (TABLE_MAX_COLUMNS - column - 1) * sizeof *rows->widths);
}

static void add_header(table *rows, const char *const *titles) {
    for (; *titles; titles++) {
        table_text(rows, *titles);
    }
    table_end_row(rows);
}

void table_print_measured(table *rows, const char *const *titles,
                          void (*add_rows)(table *, const void *), const void *source) {
    add_header(rows, titles);
    rows->is_printing = true;
    add_header(rows, titles);
    add_rows(rows, source);
}

void table_print(const char *const *titles, void (*add_rows)(table *, const void *),
                 const void *source) {
    table rows = {0};
    add_rows(&rows, source);
    table_print_measured(&rows, titles, add_rows, source);
}
