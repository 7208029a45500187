/* What a cell holds. Kinds are bits, so that they add up to what a row or a column holds. */
#ifndef FORMAT_CSV_KINDS_H
#define FORMAT_CSV_KINDS_H

#include "format/csv/cells.h"

enum {
    CELL_INTEGER = 1,
    CELL_REAL = 2,
    CELL_BOOL = 4,
    CELL_TEXT = 8,
    CELL_PADDED = 16, /* digits with a leading zero: text, unless a dtype says otherwise */
    CELL_EMPTY = 32,
    CELL_NUMBER = CELL_INTEGER | CELL_REAL,

    /* Only where a comma may be the decimal mark. The first three come with CELL_REAL. */
    CELL_POINT = 64,
    CELL_COMMA = 128,     /* that cannot mark thousands */
    CELL_THOUSANDS = 256, /* a comma that may, as in 1,234 */
    CELL_GROUPED = 512,   /* with CELL_TEXT: 1.234,5 or 1,234,567 */
};

unsigned csv_kind_of(const csv_cursor *c, const csv_cell *cell);

/* csv_next_cell and csv_kind_of in one; 0 where the first is false. */
unsigned csv_next_kind(csv_cursor *c, csv_cell *cell);

enum { CSV_DIGITS_ROOM = 64 };

/* The cell as number_parse takes it: with a point for a decimal comma. */
span csv_digits(const csv_cursor *c, const csv_cell *cell, uint8_t room[CSV_DIGITS_ROOM]);

typedef struct csv_row {
    const uint8_t *at;
    size_t count;     /* of cells */
    size_t filled;    /* of those that are not empty */
    size_t first;     /* the index of the first such */
    size_t extent;    /* one more than that of the last */
    unsigned kinds;   /* of those */
    bool is_numbered; /* they are 0, 1, 2 and so on */
} csv_row;

/* Reads the next row. False at the end, and at an error. */
bool csv_read_row(csv_cursor *c, csv_row *row);

#endif
