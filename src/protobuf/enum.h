/* An enum's value from text: by its dialect's rule, or else by a name or a number. As in proto3, a
 * number needs no name. */
#ifndef PROTOBUF_ENUM_H
#define PROTOBUF_ENUM_H

#include "protobuf/dialect.h"

bool enum_read_json(json *j, const dialect *rules, const field *f, int32_t *value);
bool enum_read_text(pbtxt *p, const dialect *rules, const field *f, int32_t *value);

#endif
