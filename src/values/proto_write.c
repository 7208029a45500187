/* Makes the TensorProto of a tensor. Its numbers are lent to the message, never copied. */
#include "values/fields.h"
#include "values/proto.h"

bool proto_put_elements(context *cx, message *m, const field *f, const tensor *t) {
    if (t->stored == t->count) {
        return field_adopt(cx, m, f, t->data, (size_t)t->count);
    }
    bool is_string = t->dtype->kind == KIND_STRING;
    void *items = allocate(cx, t->count, is_string ? sizeof(span) : sizeof(message *));
    message *empty = is_string ? NULL : message_new(cx, element_schema(t->dtype));
    for (size_t i = 0; !failed(cx) && i < t->count; i++) {
        if (is_string) {
            ((span *)items)[i] = tensor_string(t, i);
        } else {
            ((message **)items)[i] = i < t->stored ? ((message *const *)t->data)[i] : empty;
        }
    }
    return !failed(cx) && field_adopt(cx, m, f, items, (size_t)t->count);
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
