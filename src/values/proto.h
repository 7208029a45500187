/* A tensor to and from its TensorProto. */
#ifndef VALUES_PROTO_H
#define VALUES_PROTO_H

#include "values/proto_message.h"

/* The `load` of a tensor whose `proto` is set; NULL counts as an empty message. */
bool tensor_load_proto(context *cx, tensor *t, const tensor_hints *hints);

/* Whether tensor_to_proto would give the message that the tensor came from. */
static inline bool tensor_passes(const tensor *t, storage wanted) {
    return t->proto && !t->is_changed && wanted == STORAGE_KEEP;
}

tensor_proto *tensor_to_proto(context *cx, const tensor *t, storage wanted);

/* Puts all the strings or messages that a tensor stands for in the list `f`. A short list stays
 * short: see field_stretch. */
bool proto_put_elements(context *cx, message *m, const field *f, const tensor *t);

#endif
