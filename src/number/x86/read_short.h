/* A reader for short integers that is several times as fast as the steps of fields.h. */
#ifndef NUMBER_X86_READ_SHORT_H
#define NUMBER_X86_READ_SHORT_H

#include "number/x86/fields.h"

enum { SHORT_BATCH = 512, SHORT_STEP = 8 };

typedef struct short_reader {
    number_type type;
    uint64_t gaps[GAP_KINDS]; /* padded with 0 */
    size_t sizes[GAP_KINDS];
} short_reader;

/* False if the type or the gaps do not suit it. The type is not NUMBER_BOOL. */
bool short_reader_init(short_reader *reader, number_type type, const number_rows *rows);

/* As number_read_rows, but reads exactly `count` numbers, or else changes nothing. `count` is a
 * multiple of SHORT_STEP, from that to SHORT_BATCH. The text follows a gap, and 8 bytes before it
 * are readable. */
bool read_short_integers(const short_reader *reader, span *text, number_rows *rows, size_t count,
                         uint8_t *out);

#endif
