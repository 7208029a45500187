/* Finds a value in text again, so that an error can point at it. */
#ifndef PROTOBUF_FIND_ITEM_H
#define PROTOBUF_FIND_ITEM_H

#include "protobuf/field.h"

/* Where item `index` of a list of numbers is in `text`, which starts at the field's first name and
 * has been read already; or NULL. */
typedef const uint8_t *item_finder(context *cx, span text, const field *f, size_t index);

item_finder find_item_in_json, find_item_in_text;

#endif
