/* The kernel read_rows, for any level that has these steps. */
#ifndef NUMBER_X86_READ_H
#define NUMBER_X86_READ_H

#include "number/x86/read_short.h"

typedef struct read_steps {
    short_reader *read_short;
    anchor_finder *find_anchors;
    plain_reader *read_plain;
} read_steps;

size_t read_rows_with(const read_steps *steps, number_type type, span *text, size_t behind,
                      number_rows *rows, size_t limit, uint8_t *out, bool *lost);

#endif
