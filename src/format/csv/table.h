/* What the columns of a table hold, found in one pass that keeps nothing for each cell. */
#ifndef FORMAT_CSV_TABLE_H
#define FORMAT_CSV_TABLE_H

#include "format/csv/frame.h"

enum { COLUMN_NAMED = 1024 }; /* beside the kinds of its cells: its header is not empty */

typedef struct csv_table {
    csv_frame frame;
    uint16_t *kinds; /* of each column's values */
    unsigned all;    /* those of the columns that are kept */
    size_t width;    /* up to the last column that is kept */
    size_t kept;     /* columns with a cell filled */
    bool is_surveyed;
    uint64_t rows; /* of values; a bound unless `is_surveyed` */

    /* For reading a column at a time; see columns.c. */
    vector places; /* of each row, the cell of `place_column` */
    size_t place_column;
    const uint8_t **marks;
} csv_table;

static inline bool csv_is_kept(const csv_table *table, size_t column) {
    return column < table->width && table->kinds[column] & ~CELL_EMPTY;
}

/* Fills in a table whose frame is set, and refuses rows of unequal length. With `may_stop` it stops
 * once the rest can only be more of one tensor of numbers, or a fault; whoever then meets anything
 * else must call it again. */
bool csv_survey(csv_table *table, bool may_stop);

#endif
