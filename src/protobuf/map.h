/* A map is a list of entries. Once it is read, no two have one key, and they keep their order. */
#ifndef PROTOBUF_MAP_H
#define PROTOBUF_MAP_H

#include "protobuf/message.h"

/* Binary and text may add to a map until their end. So a reader notes each map when it first meets
 * it, in a vector that starts as {0}, and settles them all at once: of the entries with one key the
 * last stays, and a value that is an absent message becomes an empty one. */
bool maps_note(context *cx, vector *maps, message *m, const field *f);
bool maps_settle(context *cx, vector maps);

/* JSON has all of a map in one place, and may not give a key twice. */
bool map_check_keys(context *cx, const message *m, const field *f);

/* Gives an entry whose value is an absent message an empty one. */
bool map_complete_entry(context *cx, message *entry);

#endif
