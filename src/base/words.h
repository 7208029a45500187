/* Comparing names as people type them. Nothing here depends on the locale. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

#include "base/span.h"

static inline bool is_digit(int byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool is_letter(int byte) {
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

static inline bool is_space(int byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline bool is_line_end(int byte) {
    return byte == '\n' || byte == '\r';
}

static inline bool is_quote(int byte) {
    return byte == '"' || byte == '\'';
}

static inline uint8_t to_lower(uint8_t byte) {
    return is_letter(byte) ? byte | 0x20 : byte;
}

/* 16 for what is not a hexadecimal digit. */
static inline unsigned hex_value(uint8_t byte) {
    unsigned letter = (unsigned)(byte | 0x20) - 'a';
    return is_digit(byte) ? (unsigned)byte - '0' : letter < 6 ? letter + 10 : 16;
}

span trim_spaces(span text);

bool same_in_any_case(span word, const char *name);

/* Equal but for letter case and underscores. */
bool same_key(span word, const char *name);

/* Finds the nearest of the names offered, by edit distance in any case; a swap of neighbours
 * counts 1, and the first of equals wins. Start with {word}. */
typedef struct nearest {
    span word;
    const char *name;
    size_t distance;
} nearest;

void nearest_offer(nearest *search, const char *name);

/* The nearest name if it is close enough to have been meant, else NULL. */
const char *nearest_if_close(const nearest *search);

#endif
