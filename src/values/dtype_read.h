/* A DataType from text, by any of its names. An undefined number is not an error yet. */
#ifndef VALUES_DTYPE_READ_H
#define VALUES_DTYPE_READ_H

#include "protobuf/pbtxt.h"
#include "json/lexer.h"

/* A name or a number. */
bool json_read_dtype(json *j, json_token *token, int32_t *value);

/* A name. It warns of any that is not the enum's own. */
bool pbtxt_read_dtype(pbtxt *p, int32_t *value);

#endif
