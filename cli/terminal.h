/* Text for people: safe to print, and lined up. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* Prints users' text with its control characters as escapes. With a NULL file it only measures.
 * Returns the columns taken, counting each code point as one. */
size_t print_safely(FILE *file, const char *text, size_t size);

typedef struct flag_text {
    char text[72];
} flag_text;

/* "--max-tensor" for "max_tensor". */
flag_text flag_of(const char *name);

/* One entry of a --help. `value` may be NULL. */
void print_flag_help(const char *name, const char *value, const char *summary);

enum { TABLE_MAX_COLUMNS = 12 };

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

/* Prints a header, whose titles end with NULL, and the rows that `add_rows` gives. */
void table_print(const char *const *titles, void (*add_rows)(table *, const void *),
                 const void *source);

#endif
