/* A reader for short integers that is several times as fast as the steps of fields.h. */
#ifndef NUMBER_X86_READ_SHORT_H
#define NUMBER_X86_READ_SHORT_H

#include "number/x86/fields.h"
#include "number/x86/gap_words.h"

enum { SHORT_BATCH = 512, SHORT_STEP = 8 };

/* As number_read_rows, but reads exactly `count` integers, or else moves nothing. `count` is a
 * multiple of SHORT_STEP, from that to SHORT_BATCH. The text follows a gap, and 8 bytes before it
 * are readable. */
typedef bool short_reader(number_type type, const gap_words *gaps, span *text, number_rows *rows,
                          size_t count, uint8_t *out);

short_reader read_short_integers;

#endif
