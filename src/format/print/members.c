#include "format/print/members.h"

#include "protobuf/json_keys.h"
#include "values/proto_message.h"

/* half_val, for one, holds bits. */
bool log_check_no_field(context *cx, span label) {
    const field *f = json_field_spelled(TENSOR_PROTO, label);
    return !f || !(strstr(f->name, "_val") || strcmp(f->name, "tensor_content") == 0) ||
           reject(cx, TENCONV_MALFORMED, label.data,
                  "%s is a field of a TensorProto, and the rest of that cannot be read from a log. "
                  "Give only the message, as text format or JSON; in Node, print it with "
                  "JSON.stringify",
                  quote(label).text);
}

void log_members_note(log_members *seen, const uint8_t *brace, span label, bool is_taken) {
    if (span_is(label, "shape") || span_is(label, "dtype") || span_is(label, "datatype")) {
        seen->around_form = brace;
    } else if (span_is(label, "data") || span_is(label, "values")) {
        seen->around_values = brace;
    } else {
        return;
    }
    seen->around_taken = is_taken ? brace : seen->around_taken;
    if (!seen->body && seen->around_form == brace && seen->around_values == brace &&
        seen->around_taken == brace) {
        seen->body = brace;
    }
}

bool log_check_no_body(context *cx, const log_members *seen) {
    return !seen->body ||
           reject(cx, TENCONV_MALFORMED, seen->body,
                  "these braces hold a tensor's values with its shape or dtype, which a log would "
                  "not apply to them. Remove the words around the JSON, and give only that");
}
