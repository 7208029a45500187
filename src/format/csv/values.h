/* A tensor's values on their way from cells into memory. */
#ifndef FORMAT_CSV_VALUES_H
#define FORMAT_CSV_VALUES_H

#include "format/csv/table.h"

#define CSV_ALL_COLUMNS SIZE_MAX

typedef struct csv_values {
    csv_table *table;
    size_t column; /* or CSV_ALL_COLUMNS: those that are kept, row by row */
    const dtype *type;
    bool is_inferred;
    int32_t decimals;    /* as in tensor_hints */
    bool watches_digits; /* float32 is inferred, and has kept the digits of every value so far */
    uint8_t *data;
    uint64_t count, capacity;
} csv_values;

static inline size_t csv_value_size(const csv_values *v) {
    return v->type->kind == KIND_STRING ? sizeof(span) : dtype_size(v->type);
}

/* Refuses cells that cannot be values of one tensor, as far as the table is surveyed. */
bool csv_check_kinds(const csv_values *v);

/* Appends the cell. */
bool csv_store(csv_values *v, const csv_cell *cell);

#endif
