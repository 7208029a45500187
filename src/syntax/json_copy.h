#ifndef SYNTAX_JSON_COPY_H
#define SYNTAX_JSON_COPY_H

#include "syntax/json.h"
#include "syntax/json_out.h"

/* Reads one value in any spelling that the lexer takes, and writes it as strict JSON. */
bool json_copy(json *j, json_out *out);

#endif
