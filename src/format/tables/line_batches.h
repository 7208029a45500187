/* JSON Lines that are too large to hold: their rows are gathered again, a batch at a time. */
#ifndef FORMAT_TABLES_LINE_BATCHES_H
#define FORMAT_TABLES_LINE_BATCHES_H

#include "format/tables/json_table.h"

/* Forgets the cells of all columns, and keeps no more. */
void line_batches_drop_cells(json_table *table);

/* Call after each row of the listing. The places of the cells may take a quarter of max_tensor. */
static inline void line_batches_watch(json_table *table) {
    enum { FEW_BYTES = 1 << 20 };
    uint64_t bytes = (table->row - table->first_row) * table->columns.size;
    if (bytes > FEW_BYTES && !table->drops_cells && bytes > table->reader.cx->job->max_tensor / 4) {
        line_batches_drop_cells(table);
    }
}

/* Call once the table is listed. */
row_batches *line_batches_offer(json_table *table);

#endif
