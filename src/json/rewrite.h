#ifndef JSON_REWRITE_H
#define JSON_REWRITE_H

#include "json/lexer.h"
#include "json/out.h"

/* Reads one value in any spelling that the lexer takes, and writes it as strict JSON. */
bool json_rewrite(json *j, json_out *out);

#endif
