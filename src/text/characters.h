/* Text as editors save it and people paste it, and places in it as they see them. */
#ifndef TEXT_CHARACTERS_H
#define TEXT_CHARACTERS_H

#include "base/context.h"

typedef struct source_text {
    span sent;    /* the document as it came */
    span whole;   /* as UTF-8, after any byte order mark */
    span content; /* the part of `whole` inside any code fence */
    size_t unit;  /* bytes of a code unit as sent: 1, 2 or 4 */
} source_text;

/* Copies only what is not UTF-8 already. Whether that is valid, the lexers check. */
bool text_decode(context *cx, span sent, source_text *decoded);

/* Whether it starts with bytes that no text has. */
bool text_looks_binary(span content);

/* The size of the no-break or zero-width space at `at`, which pages and chats leave in; or 0. */
size_t text_odd_space(const uint8_t *at, const uint8_t *end);

/* The character at `at` for an error, with advice if it is one that pasting is known to bring. */
phrase text_describe(const uint8_t *at, const uint8_t *end);

/* The error for a byte that is not UTF-8. */
bool text_refuse_encoding(context *cx, const uint8_t *at);

/* The place of a "..." that stands for values left out of a print, or NULL. */
const uint8_t *text_find_ellipsis(span rest);
bool text_refuse_ellipsis(context *cx, const uint8_t *at);

#endif
