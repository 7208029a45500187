/* What the columns of a table hold, found in one pass that keeps nothing for each cell. */
#ifndef FORMAT_CSV_TABLE_H
#define FORMAT_CSV_TABLE_H

#include "base/vector.h"
#include "format/csv/frame.h"

/* Beside the kinds of a column's cells. */
enum {
    COLUMN_NAMED = 1 << 16, /* its header is not empty */
    COLUMN_KEPT = 1 << 17,  /* it is empty, and the option `empty` keeps it */
    COLUMN_FLAGS = COLUMN_NAMED | COLUMN_KEPT
};

typedef struct csv_table {
    csv_frame frame;
    unsigned *kinds; /* of each column's values */
    unsigned all;    /* those of the columns that are kept */
    size_t width;    /* up to the last column that is kept */
    size_t shortest; /* no row has fewer cells */
    size_t kept;     /* columns with a cell filled, or with a flag */
    bool is_surveyed;
    bool is_picked; /* its body is only a range of the rows, which were counted as they stand */
    uint64_t rows;  /* of values */
    bool knows_separator; /* an option or the file names it */
    const size_t *order;  /* see csv_column_in; or NULL */

    /* Empty lines that are no rows so far; see empties.h. Each may be NULL. */
    const uint8_t *gap;    /* the first between two rows */
    const uint8_t *spacer; /* the first of only separators */
    span filled;           /* from the first row to the end of the last */

    /* Where each row starts, which saves a pass. It is empty if there are more than `most_places`.
     */
    vector places;
    uint64_t most_places;
} csv_table;

static inline bool csv_is_kept(const csv_table *table, size_t column) {
    return column < table->width && table->kinds[column] & ~(unsigned)CELL_EMPTY;
}

/* Of a table that keeps some. */
static inline size_t csv_first_column(const csv_table *table) {
    size_t column = 0;
    while (!csv_is_kept(table, column)) {
        column++;
    }
    return column;
}

/* Works out `all` and `kept` from `kinds`. */
void csv_sum_up(csv_table *table);

/* Fills in a table whose frame is set, and refuses rows of unequal length. With `may_stop` it stops
 * once the rest can only be more of one tensor of numbers and holes, or a fault, and only counts
 * the rows. Whoever then meets anything else must call it again. */
bool csv_survey(csv_table *table, bool may_stop);

#endif
