#include "cli/table.h"

#include "common/terminal.h"

#include <string.h>

void table_cell(table *rows, const char *text, size_t size) {
    size_t *width = &rows->widths[rows->column++];
    if (rows->is_printing && size) {
        printf("%*s", (int)rows->owed, "");
        rows->owed = 0;
    }
    size_t columns = print_safely(rows->is_printing ? stdout : NULL, text, size);
    *width = columns > *width ? columns : *width;
    rows->owed += *width - columns + 2;
}

void table_text(table *rows, const char *text) {
    table_cell(rows, text, strlen(text));
}

void table_end_row(table *rows) {
    rows->column = rows->owed = 0;
    if (rows->is_printing) {
        putchar('\n');
    }
}

void table_print(const char *const *titles, void (*add_rows)(table *, const void *),
                 const void *source) {
    table rows = {0};
    for (int pass = 0; pass < 2; pass++) {
        rows.is_printing = pass == 1;
        for (const char *const *title = titles; *title; title++) {
            table_text(&rows, *title);
        }
        table_end_row(&rows);
        add_rows(&rows, source);
    }
}
