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
    CELL_NULL = 64,  /* NA, N/A, #N/A or null with no quotes: a hole, unless it is among text */
    CELL_NONE = 128, /* None likewise, which is also text where no number stands beside it */
    CELL_LIST = 256, /* see list_cell.h */
    /* With a number's kind: "12e3" or "+4712345678" in quotes, as no program writes a number. */
    CELL_CODE = 512,
    CELL_HOLE = CELL_EMPTY | CELL_NULL | CELL_NONE,
    CELL_NUMBER = CELL_INTEGER | CELL_REAL,
    CELL_VALUE = CELL_NUMBER | CELL_BOOL,
    CELL_STRING = CELL_TEXT | CELL_PADDED,

    /* Only where a comma may be the decimal mark. The first three come with CELL_REAL. */
    CELL_POINT = 1024,
    CELL_COMMA = 2048,     /* that cannot mark thousands */
    CELL_THOUSANDS = 4096, /* a comma that may, as in 1,234 */
    CELL_GROUPED = 8192,   /* with CELL_TEXT: 1.234,5 or 1,234,567 */

    /* With CELL_REAL, in quotes. A program writes numbers with a fixed count of places or with the
     * fewest, so a column that has both may hold versions. */
    CELL_ONE_PLACE = 16384,  /* "3.9" */
    CELL_SPARE_ZERO = 32768, /* "3.10" */
    CELL_VERSIONS = CELL_ONE_PLACE | CELL_SPARE_ZERO,
};

unsigned csv_kind_of(const csv_cursor *c, const csv_cell *cell);

/* csv_next_cell and csv_kind_of in one; 0 where the first is false. */
unsigned csv_next_kind(csv_cursor *c, csv_cell *cell);

/* The cell's kind if that is of CELL_HOLE; else 0. */
unsigned csv_hole_kind(const csv_cell *cell);

/* Whether it is NA, null or the like, as programs write a missing value. */
bool csv_is_missing_word(span text);

/* Whether the text may be meant as a value, and not as a name: a number, a bool, such a word, or
 * digits as a spreadsheet shows them, like 007, 1 234 or $5. */
bool csv_may_be_value(span text);

/* Whether an integer's text is this number. */
bool csv_is_number(span text, uint64_t number);

enum { CSV_DIGITS_ROOM = 64 };

/* The cell as number_parse takes it: with a point for a decimal comma. */
span csv_digits(const csv_cursor *c, const csv_cell *cell, uint8_t room[CSV_DIGITS_ROOM]);

#endif
