#include "values/proto_message.h"

const schema *element_schema(const dtype *type) {
    return type->kind == KIND_RESOURCE ? &tensorflow__resource_handle_proto__descriptor
                                       : &tensorflow__variant_tensor_data_proto__descriptor;
}

bool proto_set_shape(context *cx, tensor_proto *proto, shape form) {
    message *outer = field_enter(cx, &proto->base, field_named(&proto->base, "tensor_shape"));
    for (size_t i = 0; outer && i < form.rank; i++) {
        message *dim = field_enter(cx, outer, &outer->descriptor->fields[0]);
        if (!dim) {
            return false;
        }
        ((Tensorflow__TensorShapeProto__Dim *)dim)->size = form.dims[i];
    }
    return outer != NULL;
}

void proto_warn_unknown(context *cx, const tensor_proto *proto) {
    const Tensorflow__TensorShapeProto *given = proto->tensor_shape;
    message_warn_unknown(cx, &proto->base);
    message_warn_unknown(cx, (const message *)given);
    for (size_t i = 0; given && i < given->n_dim; i++) {
        message_warn_unknown(cx, &given->dim[i]->base);
    }
}

void proto_warn_dim_names(context *cx, const tensor_proto *proto) {
    few_names names = {0};
    for (size_t i = 0; proto->tensor_shape && i < proto->tensor_shape->n_dim; i++) {
        span name = string_view(proto->tensor_shape->dim[i]->name);
        if (name.size) {
            few_add(&names, name);
        }
    }
    if (names.count) {
        add_warning(cx, TENCONV_DROPPED_DETAILS, "the names of dimensions are left out: %s",
                    few_phrase(&names).text);
    }
}
