/* Stepping through the gaps of number_rows. */
#ifndef NUMBER_GAPS_H
#define NUMBER_GAPS_H

#include "number/bits.h"
#include "number/rows.h"

static inline span next_gap(const number_rows *rows) {
    return rows->column + 1 == rows->length ? rows->row_end : rows->between;
}

static inline void pass_gap(number_rows *rows) {
    rows->column = rows->column + 1 == rows->length ? 0 : rows->column + 1;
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
    padded_gap between, row_end;
    uint64_t length;
    uint64_t left;  /* numbers to the end of the row */
    bool fit_words; /* neither gap is longer than 8 bytes */
} gap_writer;

static inline gap_writer gap_writer_of(const number_rows *rows) {
    return (gap_writer){pad_gap(rows->between), pad_gap(rows->row_end), rows->length,
                        rows->length - rows->column,
                        rows->between.size <= 8 && rows->row_end.size <= 8};
}

/* A gap_writer's busy part, which as a local variable stays in registers. */
typedef struct gap_cursor {
    const gap_writer *gaps;
    uint64_t between, row_end; /* their first 8 bytes */
    size_t between_size, row_end_size;
    uint64_t left;
} gap_cursor;

static inline gap_cursor gap_cursor_of(const gap_writer *gaps) {
    return (gap_cursor){gaps,
                        load_uint(gaps->between.start, 8),
                        load_uint(gaps->row_end.start, 8),
                        gaps->between.whole.size,
                        gaps->row_end.whole.size,
                        gaps->left};
}

SPECIALIZED uint8_t *put_gap(bool fits_word, const padded_gap *gap, uint64_t word, size_t size,
                             uint8_t *out) {
    if (fits_word) {
        store_uint(out, 8, word);
    } else if (LIKELY(size <= GAP_PADDED)) {
        memcpy(out, gap->start, GAP_PADDED);
    } else {
        memcpy(out, gap->whole.data, size);
    }
    return out + size;
}

/* May write to GAP_PADDED bytes. `fit_words` is the writer's, as a constant, or false. */
SPECIALIZED uint8_t *put_next_gap(bool fit_words, gap_cursor *at, uint8_t *out) {
    if (--at->left) {
        return put_gap(fit_words, &at->gaps->between, at->between, at->between_size, out);
    }
    at->left = at->gaps->length;
    return put_gap(fit_words, &at->gaps->row_end, at->row_end, at->row_end_size, out);
}

#endif
