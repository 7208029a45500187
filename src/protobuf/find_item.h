/* The item_finder of each syntax that is text. */
#ifndef PROTOBUF_FIND_ITEM_H
#define PROTOBUF_FIND_ITEM_H

#include "protobuf/message.h"

item_finder find_item_in_json, find_item_in_text;

#endif
