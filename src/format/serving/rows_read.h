/* Gathers rows, given one at a time, into tensors: what `instances` and jsonl share. */
#ifndef FORMAT_SERVING_ROWS_READ_H
#define FORMAT_SERVING_ROWS_READ_H

#include "base/sort.h"
#include "format/listed.h"

/* Start with {r, key}. */
typedef struct row_reader {
    const reading *r;
    span key; /* what errors call the list of rows */
    size_t count;
    vector columns;
    name_index names; /* of the columns, if the first row has names */
    vector members;   /* of the row before, which the next is expected to repeat */
} row_reader;

/* Whether the next value is an object from names to values. */
static inline bool rows_at_names(json *j) {
    return json_peek(j) == '{' && !list_at_base64(j);
}

/* Passes over one row. The first says whether the document is a set. */
bool rows_add(row_reader *rows, json *j);

/* Lists the tensors, which `j` will read. */
bool rows_finish(const row_reader *rows, const json *j);

/* Both of those for the rows of an open list. `j` is at the first. */
bool rows_read_list(const reading *r, json *j, json_level *level, span key);

#endif
