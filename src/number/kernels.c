#include "number/kernels.h"

/* The table fixes these signatures. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter) */

static size_t write_no_rows(number_type type, non_finite_style style, const uint8_t *values,
                            size_t count, struct gap_writer *gaps, uint8_t **out) {
    return 0;
}

static size_t read_no_rows(number_type type, span *text, size_t behind, number_rows *rows,
                           size_t limit, uint8_t *out, bool *lost) {
    return 0;
}

static const uint8_t *pass_no_brackets(const uint8_t *at, const uint8_t *end,
                                       struct bracket_scan *scan) {
    return at;
}

static const uint8_t *pass_no_text(const uint8_t *at, const uint8_t *end, uint8_t quote) {
    return at;
}

static size_t convert_no_groups(span from, uint8_t *out) {
    return 0;
}

static size_t take_no_bytes(uint32_t *crc, span bytes) {
    return 0;
}

/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter) */

const kernels portable_kernels = {
    .name = "portable",
    .write_rows = write_no_rows,
    .read_rows = read_no_rows,
    .scan_brackets = pass_no_brackets,
    .scan_plain_text = pass_no_text,
    .bracket_block = SIZE_MAX,
    .base64_encode = convert_no_groups,
    .base64_decode = convert_no_groups,
    .crc32c = take_no_bytes,
};
