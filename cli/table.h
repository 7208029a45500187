/* Text lined up in columns, for people. */
#ifndef CLI_TABLE_H
#define CLI_TABLE_H

#include <stdbool.h>
#include <stdio.h>

enum { TABLE_MAX_COLUMNS = 16 };

/* A table is printed in two passes over the same cells: the first only measures them. */
typedef struct table {
    bool is_printing;
    size_t widths[TABLE_MAX_COLUMNS];
    size_t column;
    size_t owed; /* spaces, printed only if another cell follows */
} table;

void table_cell(table *rows, const char *text, size_t size);
void table_text(table *rows, const char *text);
void table_end_row(table *rows);

/* Forgets a column that was measured, and that the printed rows will not have. */
void table_drop_column(table *rows, size_t column);

/* Prints a header, whose titles end with NULL, and the rows that `add_rows` gives. */
void table_print(const char *const *titles, void (*add_rows)(table *, const void *),
                 const void *source);

/* The same in one pass, for rows that have already been added to `rows`. */
void table_print_measured(table *rows, const char *const *titles,
                          void (*add_rows)(table *, const void *), const void *source);

#endif
