/* The columns of a table of JSON, as tensors. */
#ifndef FORMAT_TABLES_COLUMNS_H
#define FORMAT_TABLES_COLUMNS_H

#include "format/tables/json_table.h"

/* Lists the columns, once all rows are gathered. A ragged one is followed by its lengths. */
bool table_list(const reading *r, json_table *table);

/* The column that `t` was listed for, or NULL. */
json_column *column_of_tensor(const tensor *t);

/* These two read the cells that the column has now, which are of `count` rows from `first` on. */
typedef struct row_range {
    uint64_t first;
    size_t count;
} row_range;

/* `met` is NULL for the whole column, and `dtype_so_far` then too. */
bool column_read(context *cx, const json_column *c, row_range range, const tensor_hints *hints,
                 const dtype *dtype_so_far, tensor *t, list_holes *met);
bool column_read_lengths(context *cx, const json_column *c, row_range range, tensor *t);

/* Ends an error that has no remedy with the one that leaves the column out. Returns false. */
bool column_offer_exclusion(context *cx, const json_column *c);

#endif
