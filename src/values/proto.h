/* A tensor to and from its TensorProto. */
#ifndef VALUES_PROTO_H
#define VALUES_PROTO_H

#include "protobuf/message.h"
#include "tensor.pb-c.h"
#include "tensor/tensor.h"

typedef Tensorflow__TensorProto tensor_proto;

#define TENSOR_PROTO (&tensorflow__tensor_proto__descriptor)

/* The `load` of a tensor whose `proto` is set; NULL counts as an empty message. */
bool tensor_load_proto(context *cx, tensor *t, const tensor_hints *hints);

/* The type of a resource's or a variant's elements. */
const schema *element_schema(const dtype *type);

/* Whether tensor_to_proto would give the message that the tensor came from. */
static inline bool tensor_passes(const tensor *t, storage wanted) {
    return t->proto && !t->is_changed && wanted == STORAGE_KEEP;
}

tensor_proto *tensor_to_proto(context *cx, const tensor *t, storage wanted);

/* Gives a message that has no shape this one. */
bool proto_set_shape(context *cx, tensor_proto *proto, shape form);

/* Puts all the strings or messages that a tensor stands for in the list `f`. */
bool proto_put_elements(context *cx, message *m, const field *f, const tensor *t);

/* Warns of the unknown fields in a TensorProto and its shape. */
void proto_warn_unknown(context *cx, const tensor_proto *proto);

/* The first of its dims' names, or an empty span. */
span proto_dim_name(const tensor_proto *proto);

#endif
