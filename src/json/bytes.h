/* Bytes from JSON, which has no type for them. */
#ifndef JSON_BYTES_H
#define JSON_BYTES_H

#include "json/lexer.h"

/* The bytes of a string token in base64. */
bool json_decode_base64(json *j, const json_token *token, span *bytes);

/* ProtoJSON's base64, an array of numbers, Node's Buffer, or Python's b'...'. */
bool json_read_bytes(json *j, span *bytes);

#endif
