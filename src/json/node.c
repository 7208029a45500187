#include "json/node.h"

#include "number/parse.h"
#include "text/characters.h"

bool node_read_buffer(context *cx, const uint8_t **at, const uint8_t *end, span *bytes) {
    const uint8_t *next = *at + strlen("<Buffer");
    const uint8_t *close = memchr(next, '>', (size_t)(end - next));
    if (!close) {
        return reject(cx, TENCONV_MALFORMED, end,
                      "the text is cut short inside a Buffer: its closing > is missing");
    }
    uint8_t *out = allocate(cx, (size_t)(close - next) / 2, 1);
    *bytes = (span){0, out};
    while (out && next < close) {
        size_t space = is_space(*next) ? 1 : text_odd_space(next, close);
        if (space) {
            next += space;
        } else if (hex_value(next[0]) < 16 && hex_value(next[1]) < 16) {
            out[bytes->size++] = (uint8_t)(hex_value(next[0]) << 4 | hex_value(next[1]));
            next += 2;
        } else if (text_at_ellipsis(next, close)) {
            return text_refuse_left_out(cx, next,
                                        "after require('buffer').INSPECT_MAX_BYTES = Infinity");
        } else {
            return reject(cx, TENCONV_MALFORMED, next,
                          "expected two hex digits or the > that ends the Buffer, but found %s",
                          text_describe(next, close).text);
        }
    }
    *at = close + 1;
    return out != NULL;
}

bool node_is_bigint(span word) {
    bool is_json = false;
    return word.size > 1 && word.data[word.size - 1] == 'n' &&
           number_classify((span){word.size - 1, word.data}, &is_json) == NUMERAL_INTEGER &&
           is_json;
}
