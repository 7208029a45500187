/* Characters that editors and pasting bring into text, and what to say about them. */
#ifndef TEXT_CHARACTERS_H
#define TEXT_CHARACTERS_H

#include "base/context.h"

/* Whether it starts with bytes that no text has. */
bool text_looks_binary(span content);

/* The size of the no-break or zero-width space at `at`, which pages and chats leave in; or 0. */
size_t text_odd_space(const uint8_t *at, const uint8_t *end);

/* The character at `at` for an error, with advice if it is one that pasting is known to bring. */
phrase text_describe(const uint8_t *at, const uint8_t *end);

/* The error for a byte that is not UTF-8. */
bool text_refuse_encoding(context *cx, const uint8_t *at);

/* Whether `at` has a "...", which an editor may have made one character. */
bool text_at_ellipsis(const uint8_t *at, const uint8_t *end);

/* The error for one. `how` ends the sentence "Print them all, ". */
bool text_refuse_left_out(context *cx, const uint8_t *at, const char *how);

#define NODE_PRINTS_ALL "with console.dir(value, {depth: null, maxArrayLength: null})"

/* The place of a "..." that stands for values left out of a print, or NULL. */
const uint8_t *text_find_ellipsis(span rest);
bool text_refuse_ellipsis(context *cx, const uint8_t *at);

/* If the error has unread text with such a "...", makes that the error. It searches all that text,
 * so it is for an error that stands, not for that of an attempt. */
void text_blame_ellipsis(context *cx);

#endif
