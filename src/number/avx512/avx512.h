/* The kernels for AVX-512 with VBMI2: Ice Lake, Zen 4 and later. They take the steps of the AVX2
 * kernels, and leave to those whatever wider vectors would not speed up. */
#ifndef NUMBER_AVX512_AVX512_H
#define NUMBER_AVX512_AVX512_H

#include "number/x86/avx2.h"
#include "number/x86/read.h"
#include "number/x86/write.h"

extern const kernels avx512_kernels;

/* The steps of write.h, for multiples of WIDE_STEP. */
enum { WIDE_STEP = 16 };
void wide_integer_digits(number_type type, const uint8_t *values, size_t count, digit_batch *batch);
void wide_float32_digits(const uint8_t *values, size_t count, digit_batch *batch);
void wide_float64_digits(const uint8_t *values, size_t count, digit_batch *batch);
uint8_t *wide_place(const number_batch *numbers, const digit_batch *batch, gap_writer *gaps,
                    uint8_t *out);

/* The steps of read.h. */
short_reader wide_read_short;
anchor_finder wide_find_anchors;
plain_reader wide_plain_float32;

#endif
