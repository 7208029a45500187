/* What the portable code may hand to AVX2. Each function does the bulk of a job and leaves the
 * rest, so that edges and errors are handled in one place. */
#ifndef NUMBER_X86_AVX2_H
#define NUMBER_X86_AVX2_H

#include "number/gaps.h"
#include "number/scan.h"

/* The result of `call` where it can run, else `otherwise`. */
#if defined(__x86_64__)
#define WITH_AVX2(cpu, call, otherwise) ((cpu) == CPU_AVX2 ? (call) : (otherwise))
#else
#define WITH_AVX2(cpu, call, otherwise) ((void)(cpu), (void)sizeof(call), (otherwise))
#endif

/* Writes the first values, moves *out, and returns how many. */
size_t avx2_write_rows(number_type type, non_finite_style style, const uint8_t *values,
                       size_t count, gap_writer *gaps, uint8_t **out);

/* As number_read_rows, but may stop anywhere. The `behind` bytes before *text are readable. */
size_t avx2_read_rows(number_type type, span *text, size_t behind, number_rows *rows, size_t limit,
                      uint8_t *out, bool *lost);

/* Each passes whole blocks, up to one in which the scan may end. */
enum { AVX2_SCAN_BLOCK = 64 };
const uint8_t *avx2_scan_brackets(const uint8_t *at, const uint8_t *end, bracket_scan *scan);
const uint8_t *avx2_scan_plain_text(const uint8_t *at, const uint8_t *end, uint8_t quote);

/* Each converts the first groups of 3 bytes or 4 letters, and returns how many. */
size_t avx2_base64_encode(span bytes, uint8_t *out);
size_t avx2_base64_decode(span text, uint8_t *out);

/* Takes the first bytes into the register *crc, and returns how many. */
size_t avx2_crc32c(uint32_t *crc, span bytes);

#endif
