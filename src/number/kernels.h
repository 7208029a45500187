/* What the portable code may hand to vector code: one constant row for each level of processor.
 * Each kernel does the bulk of a job and leaves the rest, so that edges and errors are handled in
 * one place. */
#ifndef NUMBER_KERNELS_H
#define NUMBER_KERNELS_H

#include "number/rows.h"

struct bracket_scan;
struct gap_writer;

typedef struct kernels {
    const char *name;
    cpu_level lower; /* the next level that such a processor also runs, or NULL */

    /* Writes the first values, moves *out, and returns how many. */
    size_t (*write_rows)(number_type type, non_finite_style style, const uint8_t *values,
                         size_t count, struct gap_writer *gaps, uint8_t **out);

    /* As number_read_rows, but may stop anywhere. The `behind` bytes before *text are readable,
     * and end in a gap. */
    size_t (*read_rows)(number_type type, span *text, size_t behind, number_rows *rows,
                        size_t limit, uint8_t *out, bool *lost);

    /* Each passes whole blocks, up to one in which the scan may end. */
    const uint8_t *(*scan_brackets)(const uint8_t *at, const uint8_t *end,
                                    struct bracket_scan *scan);
    const uint8_t *(*scan_plain_text)(const uint8_t *at, const uint8_t *end, uint8_t quote);
    size_t bracket_block; /* how far past such a stop scan_brackets is worth calling again */

    /* Each converts the first groups of 3 bytes or 4 letters, and returns how many. */
    size_t (*base64_encode)(span bytes, uint8_t *out);
    size_t (*base64_decode)(span text, uint8_t *out);

    /* Takes the first bytes into the register *crc, and returns how many. */
    size_t (*crc32c)(uint32_t *crc, span bytes);
} kernels;

/* The row whose kernels leave everything to the portable code. */
extern const kernels portable_kernels;

#endif
