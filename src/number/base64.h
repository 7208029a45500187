#ifndef NUMBER_BASE64_H
#define NUMBER_BASE64_H

#include "base/cpu.h"
#include "base/span.h"

static inline uint64_t base64_text_size(uint64_t bytes) {
    return (bytes + 2) / 3 * 4;
}

/* The room that decoding needs. */
static inline size_t base64_bytes_room(size_t text_size) {
    return text_size / 4 * 3 + 2;
}

/* Writes exactly base64_text_size bytes of the padded standard alphabet, and returns their end. */
uint8_t *base64_encode(cpu_level cpu, span bytes, uint8_t *out);

/* Takes the standard and the URL-safe alphabet, with the right padding or none. Skips CR and LF,
 * and with `skip_spaces` all ASCII white space. Returns NULL, or else the place of the fault: a
 * byte that does not belong there, or the end of a text that stops in mid-byte. Either way *size is
 * the number of bytes stored. */
const uint8_t *base64_decode(cpu_level cpu, span text, bool skip_spaces, uint8_t *out,
                             size_t *size);

#endif
