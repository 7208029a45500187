/* What Node prints inside an object, where JSON would have a string or a number. For the lexer. */
#ifndef JSON_NODE_H
#define JSON_NODE_H

#include "base/context.h"

/* Reads the <Buffer 08 01> at *at, and moves past it. */
bool node_read_buffer(context *cx, const uint8_t **at, const uint8_t *end, span *bytes);

/* Whether the word is a BigInt, such as 7n. */
bool node_is_bigint(span word);

#endif
