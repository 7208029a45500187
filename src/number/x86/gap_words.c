#include "number/x86/gap_words.h"

#include "base/ascii.h"
#include "base/checked.h"
#include "number/x86/lanes.h"

bool gap_words_init(gap_words *gaps, const number_rows *rows) {
    for (gap_kind kind = 0; kind < GAP_KINDS; kind++) {
        span gap = gap_of(rows, kind);
        gaps->words[kind] = 0;
        gaps->sizes[kind] = gap.size;
        for (size_t i = 0; i < gap.size; i++) {
            if (i == 8 || is_digit(gap.data[i]) || gap.data[i] == '-' || gap.data[i] == 0) {
                return false;
            }
            gaps->words[kind] |= (uint64_t)gap.data[i] << 8 * i;
        }
    }
    return true;
}

size_t gap_words_lay(const gap_words *gaps, const number_rows *rows, size_t count, uint64_t *out) {
    const lanes between = each64(gaps->words[GAP_BETWEEN]);
    for (size_t i = 0; i < count; i += 8) {
        store_lanes(out + i, between);
        store_lanes(out + i + 4, between);
    }
    const uint64_t first = rows->length - 1 - rows->column;
    size_t row_ends = 0;
    size_t block_ends = 0;
    if (first < count) {
        const size_t step = least(rows->length, count);
        const uint64_t row_end = gaps->words[GAP_ROW_END];
        for (size_t i = first; i < count; i += step, row_ends++) {
            out[i] = row_end;
        }
        for (uint64_t row = rows->block_rows - 1 - rows->row; row < row_ends;
             row += least(rows->block_rows, count), block_ends++) {
            out[first + row * step] = gaps->words[GAP_BLOCK_END];
        }
    }
    return (count - row_ends) * gaps->sizes[GAP_BETWEEN] +
           (row_ends - block_ends) * gaps->sizes[GAP_ROW_END] +
           block_ends * gaps->sizes[GAP_BLOCK_END];
}
