/* Arrays, also as JSON.stringify writes the typed ones. */
#ifndef JSON_ARRAY_H
#define JSON_ARRAY_H

#include "json/members.h"

/* Whether the next value is a list, or a JavaScript typed array: {"0": a, "1": b}. `takes_empty`
 * counts {} as one. */
bool json_at_array(json *j, bool takes_empty);

/* json_next for either. It goes by the keys of a typed array, whatever their order. */
bool json_next_element(json *j, json_level *level);

#endif
