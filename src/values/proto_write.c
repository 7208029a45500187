/* Makes the TensorProto of a tensor. Its numbers are lent to the message, never copied. */
#include "values/fields.h"
#include "values/proto.h"

/* What a short list's elements that are not there are, unless that is its last string. */
static bool add_filler(context *cx, message *m, const field *f, const tensor *t) {
    if (t->dtype->kind != KIND_STRING) {
        return field_enter(cx, m, f) != NULL;
    }
    return t->stored || field_put_bytes(cx, m, f, span_of(""), NULL);
}

bool proto_put_elements(context *cx, message *m, const field *f, const tensor *t) {
    if (!field_adopt(cx, m, f, t->data, (size_t)t->stored)) {
        return false;
    }
    if (t->stored < t->count && add_filler(cx, m, f, t)) {
        field_stretch(m, f, t->count);
    }
    return !failed(cx);
}

tensor_proto *tensor_to_proto(context *cx, const tensor *t, storage wanted) {
    if (tensor_passes(t, wanted)) {
        return t->proto;
    }
    tensor_proto *proto = message_new(cx, TENSOR_PROTO);
    if (!proto || !proto_set_shape(cx, proto, t->shape)) {
        return NULL;
    }
    proto->dtype = (Tensorflow__DataType)t->dtype->value;
    message *m = &proto->base;
    const field *own = field_named(m, t->dtype->field);
    if (dtype_size(t->dtype) == 0) {
        return proto_put_elements(cx, m, own, t) ? proto : NULL;
    }
    number_run numbers = tensor_numbers(t);
    if ((wanted == STORAGE_KEEP ? t->proto_storage : wanted) == STORAGE_FIELDS) {
        numbers.type = fields_listed_type(t->dtype);
        field_lend(m, own, numbers);
    } else {
        field_lend(m, field_named(m, "tensor_content"), numbers);
    }
    return proto;
}
