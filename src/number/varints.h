/* The common part of protobuf's packed varints, a word at a time. */
#ifndef NUMBER_VARINTS_H
#define NUMBER_VARINTS_H

#include "base/span.h"

/* How many varints end in `bytes`. */
size_t varints_count(span bytes);

/* Reads varints of up to four bytes, which fit every integer of `width` 4 or 8, and moves *bytes
 * past them. It stops before a longer one, and may stop near the end. Returns how many it stored.
 */
size_t varints_read_short(span *bytes, size_t width, uint8_t *out);

#endif
