/* The library's spans as the programs use them: for headers, settings and the lists in both. */
#ifndef COMMON_TEXT_H
#define COMMON_TEXT_H

#include "base/ascii.h"

/* NULL gives an empty span. */
static inline span span_or_empty(const char *text) {
    return span_of(text ? text : "");
}

/* The first byte, for libc. The text need not end with a NUL. */
static inline const char *span_chars(span text) {
    return (const char *)text.data;
}

/* What is left after `count` bytes, which may be more than there are. */
static inline span skip_bytes(span text, size_t count) {
    count = count < text.size ? count : text.size;
    return (span){text.size - count, text.data + count};
}

static inline bool starts_in_any_case(span text, const char *prefix) {
    size_t size = strlen(prefix);
    return text.size >= size && same_in_any_case((span){size, text.data}, prefix);
}

/* Takes from `rest` what comes before the next separator outside double quotes, trimmed. */
span list_next(span *rest, char separator);

/* Whether a list of words between commas has this one, in any case. */
bool list_has(span list, const char *word);

#endif
