/* Bytes in base64: wrapped or not, padded or not, in either alphabet. */
#include "number/base64.h"

#include "source/source.h"
#include "text/characters.h"

static bool decode_base64(context *cx, source *link) {
    span text = link->bytes;
    const uint8_t *end = span_end(text);
    uint8_t *bytes = allocate(cx, base64_bytes_room(text.size), 1);
    size_t size = 0;
    const uint8_t *bad = bytes ? base64_decode(cx->job->cpu, text, true, bytes, &size) : end;
    link->bytes = (span){bad ? 0 : size, bytes};
    if (bad == end || (!bad && size == 0)) {
        return reject(cx, TENCONV_MALFORMED, end, "the base64 is cut short: copy all of it");
    }
    return !bad || reject(cx, TENCONV_MALFORMED, bad, "base64 cannot have %s here",
                          text_describe(bad, end).text);
}

const source_step step_base64 = {decode_base64, NULL, false};
