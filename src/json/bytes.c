#include "json/bytes.h"

#include "number/base64.h"
#include "json/run.h"

bool json_decode_base64(json *j, const json_token *token, span *bytes) {
    uint8_t *out = allocate(j->cx, base64_bytes_room(token->text.size), 1);
    if (!out) {
        return false;
    }
    bytes->data = out;
    const uint8_t *bad = base64_decode(j->cx->job->cpu, token->text, false, out, &bytes->size);
    if (bad) {
        return reject(j->cx, TENCONV_INVALID_VALUE, token->at,
                      "%s is not base64 (%s at its byte %td). Bytes are always written in base64 "
                      "here, text too: encode it",
                      quote(token->text).text,
                      bad == span_end(token->text) ? "it stops short" : "see the character",
                      bad - token->text.data);
    }
    return true;
}

static bool read_byte_array(json *j, span *bytes) {
    json_nonstandard(j, "bytes as an array of numbers");
    bytes->data = json_read_numbers(j, (number_target){NUMBER_UINT8, "a byte"}, &bytes->size);
    return bytes->data != NULL;
}

/* Node's {"type": "Buffer", "data": [...]} */
static bool read_buffer(json *j, span *bytes) {
    static const char *const names[] = {"type", "data"};
    const uint8_t *at = j->at;
    json_extent members[COUNT_OF(names)];
    if (!json_read_members(j, names, COUNT_OF(names), members)) {
        return false;
    }
    json type = json_at(j, members[0].at);
    json data = json_at(j, members[1].at);
    span name = {0};
    if (!type.at || !data.at || !json_read_string(&type, &name) || !span_is(name, "Buffer") ||
        !json_at_array(&data, true)) {
        return reject(
            j->cx, TENCONV_INVALID_VALUE, at,
            "bytes are a string in base64, an array of numbers, or {\"type\": \"Buffer\", "
            "\"data\": [...]}");
    }
    return read_byte_array(&data, bytes);
}

bool json_read_bytes(json *j, span *bytes) {
    json_token token;
    if (json_at_array(j, true)) {
        return read_byte_array(j, bytes);
    }
    if (!json_read_token(j, &token)) {
        return false;
    }
    *bytes = token.text;
    return token.kind == TOKEN_OBJECT   ? read_buffer(j, bytes)
           : token.kind != TOKEN_STRING ? json_refuse_kind(j, &token, "bytes in base64")
                                        : token.is_bytes || json_decode_base64(j, &token, bytes);
}
