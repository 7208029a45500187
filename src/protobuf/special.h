/* What descriptors do not say about the messages in proto/. */
#ifndef PROTOBUF_SPECIAL_H
#define PROTOBUF_SPECIAL_H

#include "protobuf/message.h"

typedef enum special_form {
    FORM_PLAIN,
    FORM_MAP_ENTRY, /* a list of these is an object in JSON */
    FORM_WRAPPER,   /* in JSON it is its one field's value */
    FORM_SHAPE,     /* may be read from a plain list of sizes */
    FORM_DIM,       /* may be read from its size */
    FORM_PARTIAL    /* declares only what tenconv wants; the rest is skipped in silence */
} special_form;

special_form form_of(const schema *type);

/* Whether the real message has a field of this name that proto/ leaves out. */
bool is_later_field(const schema *type, span name);

/* Whether `name` is that of one of the message's oneofs, which JavaScript libraries print as a key.
 */
bool is_oneof_name(const schema *type, span name);

/* The depth of the messages inside one of this type and depth. It counts from the outermost
 * TensorProto, so that a tensor that is read alone is also read inside a request. */
unsigned depth_inside(const schema *type, unsigned depth);

#endif
