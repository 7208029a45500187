/* Rows of JSON, seen as columns: what jsonl, a list of objects, a dataframe and a request's
 * `instances` share. Listing only skims the rows (gather.h), and notes where each column has its
 * values. A column is parsed when it is loaded (columns.h). */
#ifndef FORMAT_TABLES_JSON_TABLE_H
#define FORMAT_TABLES_JSON_TABLE_H

#include "format/format.h"
#include "format/name_set.h"
#include "tensor/batches.h"
#include "values/list.h"

typedef struct json_column {
    span name;
    const uint8_t *at;
    struct json_table *table;

    /* Of the rows that were last gathered. */
    bool keeps_cells;
    vector cells;       /* as in list_rows */
    json_extent values; /* of all together */
    uint64_t next_row;  /* after the last that had its key */

    /* What listing has found. */
    column_facts facts;
    uint64_t width;     /* the length of its first list */
    bool is_uneven;     /* another list has another length */
    bool is_nested;     /* some list holds lists, so neither of those two is kept up */
    size_t last_header; /* tells the last file that has named it, of a dataframe */
    bool is_index;      /* a dataframe's, whose name yields to a column's */
    bool is_dropped;

    struct settled_column *settled; /* see line_batches.c; or NULL */
} json_column;

typedef struct json_table {
    row_batches batches; /* first, so that its functions find the rest; for jsonl only */
    const read_request *request;
    const document *doc;
    json reader;     /* how its text is read; it has no place */
    span key;        /* what errors call the list of rows */
    bool is_request; /* every row must have the same keys, and null is no missing value */
    bool has_names;  /* else each row is a bare value of the only column */
    bool is_listed;  /* so rows that are gathered now were seen before */

    vector columns; /* of pointers, in the order of first appearance */
    name_set names;
    vector named; /* the columns again, by their numbers among `names` */
    vector files; /* of row_file */

    /* Rows are numbered from the start of the first file, also where `record` passes over some. */
    uint64_t first_row, end_row;
    uint64_t row; /* the one that is being gathered */
    const uint8_t *first_at;
    uint64_t text_bytes;  /* of the files so far */
    uint64_t absent_keys; /* counted over all rows */
    bool drops_cells;     /* there are too many to keep, so they are found again when needed */
    vector members;       /* gather.c's own */

    /* For jsonl. The first finds all cells of the columns that keep theirs. The second loads a
     * column that is `settled`, and is false with no error if that takes its whole values. */
    bool (*gather_again)(struct json_table *self);
    bool (*load_settled)(context *cx, json_column *c, tensor *t, const tensor_hints *hints);
} json_table;

static inline size_t table_width(const json_table *table) {
    return VECTOR_COUNT(table->columns, json_column *);
}

static inline json_column *table_column_at(const json_table *table, size_t index) {
    return VECTOR_ITEMS(table->columns, json_column *)[index];
}

static inline const row_file *table_file_of(const json_table *table, uint64_t row) {
    return file_of_row(VECTOR_ITEMS(table->files, row_file), VECTOR_COUNT(table->files, row_file),
                       row);
}

#endif
