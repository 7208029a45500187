/* A Python bytes as it is printed: b'\x08\x01'. */
#include "base/ascii.h"
#include "source/source.h"
#include "text/characters.h"
#include "text/literal.h"

static bool decode_escaped(context *cx, source *link) {
    span text = trim_spaces(link->bytes);
    const uint8_t *end = span_end(text);
    const uint8_t *at = text.data + span_starts(text, "b");
    link->bytes = (span){0};
    if (at == end || !is_quote(*at)) {
        return reject(cx, TENCONV_MALFORMED, text.data,
                      "a printed Python bytes starts with b' or b\": paste all of it");
    }
    string_literal found;
    vector bytes = {0};
    bool is_json = true;
    if (!literal_scan_string(cx, &at, end, &found) ||
        !literal_unescape(cx, found.inner, ESCAPES_BYTES, &bytes, &is_json)) {
        return false;
    }
    if (at < end) {
        return reject(cx, TENCONV_MALFORMED, at, "%s follows the printed bytes: paste only those",
                      text_describe(at, end).text);
    }
    link->bytes = vector_span(bytes);
    return true;
}

const source_step step_escaped = {decode_escaped, NULL, false};
