#include "format/serving/predict_dialect.h"

#include "predict.pb-c.h"
#include "values/tensor_dialect.h"

static const message_rule messages[] = {
    {&tensorflow__serving__int64_value__descriptor, .is_wrapper = true},
    {&tensorflow__serving__model_spec__descriptor, .oneofs = RULE_NAMES("version_choice")},
    {&tensorflow__serving__tensor_entry__descriptor, .is_entry = true, .is_picked = true},
    {&tensorflow__serving__predict_request__descriptor,
     .left_out = RULE_NAMES("predict_streamed_options", "client_id", "request_options")},
};

const dialect predict_dialect = {
    .messages = messages, .message_count = COUNT_OF(messages), .imports = {&tensor_dialect}};
