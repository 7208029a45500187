/* Any protobuf-c message, reached through its descriptor.
 *
 * The structs and descriptors are protobuf-c's, but its pack and unpack are not used: they copy
 * every value, recurse without limit, merge in quadratic time and cut strings at a NUL. So that
 * values can be borrowed, a message made here differs from one of its own in three ways: a string
 * knows its size (string_view), a list of numbers may be unaligned or stand elsewhere
 * (field_numbers), and a list of bools has a byte each. */
#ifndef PROTOBUF_MESSAGE_H
#define PROTOBUF_MESSAGE_H

#include "base/context.h"
#include "number/run.h"
#include "protobuf/field.h"
#include "protobuf/find_item.h"

/* An empty message in the arena. */
void *message_new(context *cx, const schema *type);

/* A copy whose own fields may be set and added to. The messages inside it are shared. */
void *message_copy(context *cx, const message *m);

/* A reader calls this on each message that it is about to fill. Two bytes of input can make a
 * message of hundreds, so what they all take is held to max_tensor, once it is more than a fixed
 * multiple of the input. `find_item` may be NULL. */
bool message_admit(context *cx, message *m, const uint8_t *at, item_finder *find_item);

/* NULL if there is none. */
const field *field_with_id(const message *m, uint32_t id);
const field *field_named(const message *m, const char *name);

/* The items of a list; for any other field 1 if it is to be written, else 0. */
size_t field_count(const message *m, const field *f);

/* Of a field of strings or messages that is set, the items that are in memory: all of them, unless
 * it was stretched. Only these can be asked for. */
size_t field_stored(const message *m, const field *f);

/* An item that is a message. */
message *field_message(const message *m, const field *f, size_t index);

/* All items of a list of numbers, or the one value of another field of numbers, set or not; or the
 * bytes of item `index` of a string or bytes field. */
number_run field_numbers(const message *m, const field *f);
number_run field_bytes(const message *m, const field *f, size_t index);

/* Item `index` of a run of numbers, whether it is stored or not. */
const void *field_run_item(const number_run *run, uint64_t index);

/* Item `index` of a field that is an enum. */
int32_t field_enum(const message *m, const field *f, size_t index);

/* A list's items, as they lie in memory. */
const void *field_items(const message *m, const field *f);

/* Room for `count` more items of a list, or for the one value of any other field. */
void *field_extend(context *cx, message *m, const field *f, size_t count);

/* Appends to a list; if that is empty, it borrows `items`. */
bool field_adopt(context *cx, message *m, const field *f, const void *items, size_t count);

/* Empties a list. */
void field_clear(message *m, const field *f);

/* Sets or appends a string, which is copied and must be UTF-8, or bytes, which are borrowed. */
bool field_put_bytes(context *cx, message *m, const field *f, span bytes, const uint8_t *at);

/* The message to read into: a new item of a list, or the field's one message, made if need be. */
message *field_enter(context *cx, message *m, const field *f);

/* Makes `run` the value of one list or bytes field, without a copy. A message has one such field. A
 * list of integers takes integers of any type that it can hold; a list of floats or bools only its
 * own. */
void field_lend(message *m, const field *f, number_run run);

/* Makes a list of strings or messages `count` long: writers repeat its last item. It is then the
 * message's lent field. */
void field_stretch(message *m, const field *f, uint64_t count);

/* Where the input first gave the field; NULL until a reader sets it. */
const uint8_t **field_place(const message *m, const field *f);

/* For an error: where a text gave item `index` of a list of numbers, or else the field's place. It
 * reads the list again, so readers need keep nothing for it. */
const uint8_t *field_item_place(context *cx, const message *m, const field *f, size_t index);

/* Fails if another field of f's oneof is set, which only binary allows. */
bool field_is_free(context *cx, const message *m, const field *f, const uint8_t *at);

/* Where a writer may keep the message's size in binary. */
uint64_t *message_wire_size(const message *m);

bool message_add_unknown(context *cx, message *m, ProtobufCMessageUnknownField unknown);

/* Warns if the message itself has fields that only binary could pass on. */
void message_warn_unknown(context *cx, const message *m);

span string_view(const char *string);
char *string_make(context *cx, span text);

#endif
