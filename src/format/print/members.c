#include "format/print/members.h"

#include "protobuf/json_keys.h"
#include "values/proto_message.h"

/* half_val, for one, holds bits. */
static bool check_is_no_field(context *cx, span label) {
    const field *f = json_field_spelled(TENSOR_PROTO, label);
    return !f || !(strstr(f->name, "_val") || strcmp(f->name, "tensor_content") == 0) ||
           reject(cx, TENCONV_MALFORMED, label.data,
                  "%s is a field of a TensorProto, and the rest of that cannot be read from a log. "
                  "Give only the message, as text format or JSON; in Node, print it with "
                  "JSON.stringify",
                  quote(label).text);
}

static bool check_is_no_body(context *cx, log_members *seen, const uint8_t *brace, span label) {
    if (span_is(label, "shape")) {
        seen->around_shape = brace;
    } else if (span_is(label, "data") || span_is(label, "values")) {
        seen->around_values = brace;
    }
    return !seen->around_shape || seen->around_shape != seen->around_values ||
           reject(cx, TENCONV_MALFORMED, brace,
                  "these braces hold a tensor's shape and its values, which a log would give as "
                  "two tensors. Remove the words around the JSON, and give only that");
}

bool check_is_no_member(context *cx, log_members *seen, const log_nesting *nesting,
                        const log_print *found) {
    bool is_list = found->kind == START_LIST || found->kind == START_TYPED;
    return !is_list || !found->label.data ||
           (check_is_no_field(cx, found->label) &&
            check_is_no_body(cx, seen, log_nesting_brace(nesting), found->label));
}
