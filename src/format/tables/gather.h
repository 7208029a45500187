/* Gathers rows, given one at a time, into the columns of a table. */
#ifndef FORMAT_TABLES_GATHER_H
#define FORMAT_TABLES_GATHER_H

#include "format/tables/json_table.h"

/* Each key that a row lacks takes memory, though no byte of input. So many may be absent, and so
 * many more for each byte. */
enum { FREE_ABSENT_KEYS = 1 << 20, ABSENT_KEYS_PER_BYTE = 4 };

/* A column costs hundreds of bytes, however short it is. */
enum { TABLE_MOST_COLUMNS = 1 << 18 };

/* An empty table, whose text is read as `reader` reads. `key` is what errors call its rows. */
json_table *table_start(const reading *r, const json *reader, span key);

/* Call at the first row of each file. */
bool table_enter_file(json_table *table, const json *j);

/* Whether the next value is an object from names to values. */
static inline bool rows_at_names(json *j) {
    return json_peek(j) == '{' && !list_at_base64(j);
}

/* Passes over one row. The first says whether the table has names. */
bool table_add_row(json_table *table, json *j);

/* Passes over one file's rows, which are the items of the list at `j`. */
bool table_add_list(json_table *table, json *j);

/* For rows of another layout, whose values are given to cell_add. */

/* A new column that no name finds. The rows so far lack it. */
json_column *table_add_column(json_table *table, span name, const uint8_t *at);

/* The column of that name, which may be new. */
json_column *table_column_named(json_table *table, span name, const uint8_t *at);

/* Ends the row at `at`, which had a value for so many columns. */
bool table_end_row(context *cx, json_table *table, const uint8_t *at, size_t present);

#endif
