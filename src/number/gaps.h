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

/* May write to GAP_PADDED bytes. */
static inline uint8_t *put_gap(const padded_gap *gap, uint8_t *out) {
    if (UNLIKELY(gap->whole.size > GAP_PADDED)) {
        return put_span(out, gap->whole);
    }
    memcpy(out, gap->start, GAP_PADDED);
    return out + gap->whole.size;
}

#endif
