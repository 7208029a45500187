#ifndef FORMAT_CSV_LOAD_H
#define FORMAT_CSV_LOAD_H

#include "format/csv/values.h"

/* The `source` of a tensor. */
typedef struct csv_part {
    csv_table *table;
    size_t column; /* or CSV_ALL_COLUMNS */
} csv_part;

bool csv_load(context *cx, tensor *t, const tensor_hints *hints);

#endif
