/* A TensorProto as a message: what both reading and writing a tensor need of it. */
#ifndef VALUES_PROTO_MESSAGE_H
#define VALUES_PROTO_MESSAGE_H

#include "protobuf/message.h"
#include "tensor.pb-c.h"
#include "tensor/tensor.h"
#include "values/tensor_dialect.h"

typedef Tensorflow__TensorProto tensor_proto;

#define TENSOR_PROTO (&tensorflow__tensor_proto__descriptor)

/* The type of a resource's or a variant's elements. */
const schema *element_schema(const dtype *type);

/* Gives a message that has no shape this one. */
bool proto_set_shape(context *cx, tensor_proto *proto, shape form);

/* Warns of the unknown fields in a TensorProto and its shape. */
void proto_warn_unknown(context *cx, const tensor_proto *proto);

/* Warns that the names of its dims, if it has any, are left out. */
void proto_warn_dim_names(context *cx, const tensor_proto *proto);

#endif
