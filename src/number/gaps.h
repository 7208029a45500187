/* Stepping through the gaps of number_rows. */
#ifndef NUMBER_GAPS_H
#define NUMBER_GAPS_H

#include "number/bits.h"
#include "number/rows.h"

typedef enum gap_kind { GAP_BETWEEN, GAP_ROW_END, GAP_BLOCK_END, GAP_KINDS } gap_kind;

/* A gap that never comes is given as one that does. */
static inline span gap_of(const number_rows *rows, gap_kind kind) {
    if (kind == GAP_BLOCK_END && rows->block_rows) {
        return rows->block_end;
    }
    bool is_between = kind == GAP_BETWEEN ? rows->length > 1 : rows->length == UINT64_MAX;
    return is_between ? rows->between : rows->row_end;
}

/* A place in number_rows, as a count down. */
typedef struct row_counter {
    uint64_t numbers_left, rows_left; /* in the row and in the block, the next included */
} row_counter;

static inline row_counter counter_of(const number_rows *rows) {
    return (row_counter){rows->length - rows->column, rows->block_rows - rows->row};
}

/* Passes the last number of a row, and returns the kind of its gap. */
static inline gap_kind pass_row_end(const number_rows *rows, row_counter *counter) {
    counter->numbers_left = rows->length;
    if (--counter->rows_left) {
        return GAP_ROW_END; /* always, for a count down from 0 */
    }
    counter->rows_left = rows->block_rows;
    return GAP_BLOCK_END;
}

static inline gap_kind pass_number(const number_rows *rows, row_counter *counter) {
    return --counter->numbers_left ? GAP_BETWEEN : pass_row_end(rows, counter);
}

static inline void advance_rows(number_rows *rows, uint64_t count) {
    rows->column += count;
    if (rows->column >= rows->length) {
        /* NOLINTBEGIN(clang-analyzer-core.DivideZero): a row has a number at least */
        rows->row =
            rows->block_rows ? (rows->row + rows->column / rows->length) % rows->block_rows : 0;
        rows->column %= rows->length;
        /* NOLINTEND(clang-analyzer-core.DivideZero) */
    }
}

/* The kind of the gap that was passed last. */
static inline gap_kind gap_before(const number_rows *rows) {
    return rows->column ? GAP_BETWEEN : rows->row ? GAP_ROW_END : GAP_BLOCK_END;
}

/* Gaps are short, so a loop is faster than memcmp. */
static inline bool starts_with_gap(const uint8_t *at, const uint8_t *end, span gap) {
    if ((size_t)(end - at) < gap.size) {
        return false;
    }
    for (size_t i = 0; i < gap.size; i++) {
        if (at[i] != gap.data[i]) {
            return false;
        }
    }
    return true;
}

enum { GAP_PADDED = 32 };

/* A gap with a copy that can be moved in one piece, whatever its size. */
typedef struct padded_gap {
    span whole;
    uint8_t start[GAP_PADDED];
} padded_gap;

static inline padded_gap pad_gap(span gap) {
    padded_gap padded = {gap, {0}};
    put_span(padded.start, (span){gap.size < GAP_PADDED ? gap.size : GAP_PADDED, gap.data});
    return padded;
}

/* number_rows, prepared for writing. */
typedef struct gap_writer {
    number_rows rows;
    padded_gap gaps[GAP_KINDS];
    bool fit_words; /* no gap is longer than 8 bytes */
} gap_writer;

static inline void gap_writer_init(gap_writer *writer, const number_rows *rows) {
    writer->rows = *rows;
    writer->fit_words = true;
    for (gap_kind kind = 0; kind < GAP_KINDS; kind++) {
        writer->gaps[kind] = pad_gap(gap_of(rows, kind));
        writer->fit_words &= writer->gaps[kind].whole.size <= 8;
    }
}

/* A gap_writer's busy part, which as a local variable stays in registers. */
typedef struct gap_cursor {
    const gap_writer *writer;
    uint64_t between; /* its first 8 bytes */
    size_t between_size;
    row_counter counter;
} gap_cursor;

static inline gap_cursor gap_cursor_of(const gap_writer *writer) {
    const padded_gap *between = &writer->gaps[GAP_BETWEEN];
    return (gap_cursor){writer, load_uint(between->start, 8), between->whole.size,
                        counter_of(&writer->rows)};
}

SPECIALIZED uint8_t *put_padded(bool fits_word, const padded_gap *gap, uint8_t *out) {
    size_t size = gap->whole.size;
    if (fits_word || LIKELY(size <= GAP_PADDED)) {
        memcpy(out, gap->start, fits_word ? 8 : GAP_PADDED);
    } else {
        memcpy(out, gap->whole.data, size);
    }
    return out + size;
}

/* May write to GAP_PADDED bytes. `fit_words` is the writer's, as a constant, or false. */
SPECIALIZED uint8_t *put_next_gap(bool fit_words, gap_cursor *at, uint8_t *out) {
    const gap_writer *writer = at->writer;
    if (--at->counter.numbers_left == 0) {
        return put_padded(fit_words, &writer->gaps[pass_row_end(&writer->rows, &at->counter)], out);
    }
    if (!fit_words) {
        return put_padded(false, &writer->gaps[GAP_BETWEEN], out);
    }
    store_uint(out, 8, at->between);
    return out + at->between_size;
}

#endif
