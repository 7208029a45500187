/* Varints: seven bits a byte, the lowest first. */
#ifndef NUMBER_VARINTS_H
#define NUMBER_VARINTS_H

#include "base/span.h"

enum { VARINT_MAX_BYTES = 10 };

static inline size_t varint_size(uint64_t value) {
    return (size_t)(70 - __builtin_clzll(value | 1)) / 7;
}

static inline uint8_t *varint_put(uint8_t *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        *out++ = (uint8_t)(value | 0x80);
    }
    *out = (uint8_t)value;
    return out + 1;
}

/* How many varints end in `bytes`. */
size_t varints_count(span bytes);

/* Reads varints of up to four bytes, which fit every integer of `width` 4 or 8, and moves *bytes
 * past them. It stops before a longer one, and may stop near the end. Returns how many it stored.
 */
size_t varints_read_short(span *bytes, size_t width, uint8_t *out);

#endif
