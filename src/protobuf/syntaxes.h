/* A message to and from each of protobuf's three syntaxes. A reader fills `m`, which borrows from
 * the input. `depth` is 0 for a whole document, and 1 for a part of a message that restarts the
 * depth. */
#ifndef PROTOBUF_SYNTAXES_H
#define PROTOBUF_SYNTAXES_H

#include "protobuf/dialect.h"
#include "protobuf/message.h"
#include "protobuf/wire.h"
#include "json/lexer.h"
#include "json/out.h"

bool message_read_wire(context *cx, const dialect *rules, span bytes, message *m, unsigned depth);

/* With `only_key`, the other values of a map whose entry `is_picked` are passed over, and left
 * unset. */
bool message_read_json(json *j, const dialect *rules, message *m, unsigned depth,
                       const span *only_key);

bool message_read_text(context *cx, const dialect *rules, span content, message *m);

/* The size in binary, which saturates. */
uint64_t message_measure(const message *m);

/* Fails if the message is larger than protobuf allows. */
bool message_write_wire(plan *out, const message *m);

void message_write_json(json_out *out, const dialect *rules, const message *m);
void message_write_text(plan *out, const message *m);

#endif
