#include "number/avx512/avx512.h"

static size_t write_rows(number_type type, non_finite_style style, const uint8_t *values,
                         size_t count, gap_writer *gaps, uint8_t **out) {
    static const write_steps steps = {WIDE_STEP, wide_integer_digits, wide_float32_digits,
                                      wide_float64_digits, wide_place};
    const number_traits *traits = &type_traits[type];
    /* The other levels have faster ways with integers of one byte. */
    size_t done = traits->is_float || traits->size > 1
                      ? write_batches(&steps, (number_batch){type, style, values, count}, gaps, out)
                      : 0;
    return done +
           avx2_write_rows(type, style, values + done * traits->size, count - done, gaps, out);
}

static size_t read_rows(number_type type, span *text, size_t behind, number_rows *rows,
                        size_t limit, uint8_t *out, bool *lost) {
    static const read_steps steps = {wide_read_short, wide_find_anchors, wide_plain_float32};
    return read_rows_with(&steps, type, text, behind, rows, limit, out, lost);
}

const kernels avx512_kernels = {
    .name = "avx512",
    .lower = &avx2_kernels,
    .write_rows = write_rows,
    .read_rows = read_rows,
    .scan_brackets = avx2_scan_brackets,
    .scan_plain_text = avx2_scan_plain_text,
    .bracket_block = AVX2_SCAN_BLOCK,
    .base64_encode = avx2_base64_encode,
    .base64_decode = avx2_base64_decode,
    .crc32c = avx2_crc32c,
};
