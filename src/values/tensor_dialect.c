#include "values/tensor_dialect.h"

#include "tensor.pb-c.h"
#include "tensor/shape.h"
#include "values/dtype_read.h"
#include "json/value.h"

static bool read_json_dtype(json *j, int32_t *value) {
    json_token token;
    if (!json_read_dtype(j, &token, value)) {
        return false;
    }
    const ProtobufCEnumValue *known =
        protobuf_c_enum_descriptor_get_value(&tensorflow__data_type__descriptor, *value);
    if (token.kind == TOKEN_STRING && known && !span_is(token.text, known->name)) {
        json_nonstandard(j, "a dtype by another name than its enum's");
    }
    return true;
}

static bool check_plain_dim(json *j) {
    return !json_at_object(j) ||
           reject(j->cx, TENCONV_INVALID_SHAPE, j->at,
                  "a shape is one object, {\"dim\": [{\"size\": 2}, {\"size\": 3}]}, or a "
                  "list of sizes, [2, 3]; not a list of objects");
}

static const message_rule messages[] = {
    {&tensorflow__tensor_proto__descriptor, .restarts_depth = true},
    {&tensorflow__tensor_shape_proto__descriptor, .shorthand = "a shape as a plain list",
     .check_item = check_plain_dim},
    {&tensorflow__tensor_shape_proto__dim__descriptor, .shorthand = "a dim as a plain number",
     .refuse_long_list = shape_too_deep},
};

static const enum_rule enums[] = {
    {&tensorflow__data_type__descriptor, read_json_dtype, pbtxt_read_dtype, TENCONV_INVALID_DTYPE},
};

const dialect tensor_dialect = {.messages = messages,
                                .message_count = COUNT_OF(messages),
                                .enums = enums,
                                .enum_count = COUNT_OF(enums)};
