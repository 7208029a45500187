#include "format/serving/grpc_message.h"

#include "inference.pb-c.h"

static const message_rule messages[] = {
    {&inference__infer_parameter__descriptor, .oneofs = RULE_NAMES("parameter_choice")},
};

const dialect grpc_dialect = {.messages = messages, .message_count = COUNT_OF(messages)};

const char *const grpc_metadata_keys[GRPC_METADATA] = {"model", "version", "id"};

const field *grpc_raw_field(const message *root) {
    bool is_request = root->descriptor == &inference__model_infer_request__descriptor;
    return field_with_id(root, is_request ? GRPC_RAW_INPUTS : GRPC_RAW_OUTPUTS);
}

static const char *list_name(const dtype *type) {
    switch (type->kind) {
    case KIND_BOOL:
        return "bool_contents";
    case KIND_STRING:
        return "bytes_contents";
    case KIND_FLOAT:
        return type->bits == 64 ? "fp64_contents" : type->bits == 32 ? "fp32_contents" : NULL;
    case KIND_UINT:
        return type->bits == 64 ? "uint64_contents" : "uint_contents";
    default:
        return type->bits == 64 ? "int64_contents" : "int_contents";
    }
}

const field *grpc_list_of(const dtype *type) {
    const char *name = list_name(type);
    return name ? protobuf_c_message_descriptor_get_field_by_name(
                      &inference__infer_tensor_contents__descriptor, name)
                : NULL;
}
