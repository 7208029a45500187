/* The kernels for AVX2 with BMI1, BMI2, FMA, POPCNT and SSE4.2. kernels.h has their contracts. */
#ifndef NUMBER_X86_AVX2_H
#define NUMBER_X86_AVX2_H

#include "number/gaps.h"
#include "number/kernels.h"
#include "number/scan.h"

enum { AVX2_SCAN_BLOCK = 64 };

extern const kernels avx2_kernels;

size_t avx2_write_rows(number_type type, non_finite_style style, const uint8_t *values,
                       size_t count, gap_writer *gaps, uint8_t **out);
size_t avx2_read_rows(number_type type, span *text, size_t behind, number_rows *rows, size_t limit,
                      uint8_t *out, bool *lost);
const uint8_t *avx2_scan_brackets(const uint8_t *at, const uint8_t *end, bracket_scan *scan);
const uint8_t *avx2_scan_plain_text(const uint8_t *at, const uint8_t *end, uint8_t quote);
size_t avx2_base64_encode(span bytes, uint8_t *out);
size_t avx2_base64_decode(span text, uint8_t *out);
size_t avx2_crc32c(uint32_t *crc, span bytes);

#endif
