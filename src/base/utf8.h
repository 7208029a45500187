#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/span.h"

/* Not a surrogate, and not beyond U+10FFFF. */
static inline bool unicode_is_scalar(uint32_t code) {
    return code < 0xd800 || (code > 0xdfff && code <= 0x10ffff);
}

/* The code point of a surrogate pair, or 0 if these are not one. */
static inline uint32_t unicode_from_pair(uint32_t high, uint32_t low) {
    bool is_pair = high >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10;
    return is_pair ? 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)) : 0;
}

static inline bool utf8_is_continuation(uint8_t byte) {
    return (byte & 0xc0) == 0x80;
}

/* The size of the character at `at`, which is before `end`; 0 if it is not valid UTF-8. */
size_t utf8_decode(const uint8_t *at, const uint8_t *end, uint32_t *code);

/* Writes a scalar value in up to 4 bytes, and returns their end. */
uint8_t *utf8_encode(uint32_t code, uint8_t *out);

bool utf8_is_valid(span text);

/* The code points of valid text. */
size_t utf8_length(span text);

#endif
