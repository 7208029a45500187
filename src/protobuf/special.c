#include "protobuf/special.h"

#include "predict.pb-c.h"

static const struct {
    const schema *type;
    special_form form;
} forms[] = {
    {&tensorflow__serving__tensor_entry__descriptor, FORM_MAP_ENTRY},
    {&tensorflow__serving__int64_value__descriptor, FORM_WRAPPER},
    {&tensorflow__tensor_shape_proto__descriptor, FORM_SHAPE},
    {&tensorflow__tensor_shape_proto__dim__descriptor, FORM_DIM},
};

special_form form_of(const schema *type) {
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (forms[i].type == type) {
            return forms[i].form;
        }
    }
    return strcmp(type->package_name, "tensorflow.graph") == 0 ? FORM_PARTIAL : FORM_PLAIN;
}

bool is_later_field(const schema *type, span name) {
    return type == &tensorflow__serving__predict_request__descriptor &&
           (same_key(name, "predict_streamed_options") || same_key(name, "client_id") ||
            same_key(name, "request_options"));
}

bool is_oneof_name(const schema *type, span name) {
    return type == &tensorflow__serving__model_spec__descriptor && same_key(name, "version_choice");
}

unsigned depth_inside(const schema *type, unsigned depth) {
    return depth || type == &tensorflow__tensor_proto__descriptor ? depth + 1 : 0;
}
