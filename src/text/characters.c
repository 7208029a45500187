#include "text/characters.h"

#include "base/checked.h"
#include "base/utf8.h"
#include "text/chunks.h"

bool text_looks_binary(span content) {
    const size_t size = (size_t)least(content.size, 1024);
    size_t i = 0;
    while (i + TEXT_CHUNK <= size && !chunk_bits(chunk_at(content.data + i) < 0x20)) {
        i += TEXT_CHUNK;
    }
    for (; i < size; i++) {
        if (content.data[i] < 0x20 && !is_space(content.data[i])) {
            return true;
        }
    }
    return false;
}

size_t text_odd_space(const uint8_t *at, const uint8_t *end) {
    uint32_t code = 0;
    size_t size = utf8_decode(at, end, &code);
    bool is_odd_space = code == 0xa0 || (code >= 0x2000 && code <= 0x200b) || code == 0x2028 ||
                        code == 0x2029 || code == 0x202f || code == 0x3000 || code == 0xfeff;
    return is_odd_space ? size : 0;
}

phrase text_describe(const uint8_t *at, const uint8_t *end) {
    uint32_t code = 0;
    size_t size = utf8_decode(at, end, &code);
    phrase words = quote((span){size ? size : 1, at});
    if (size == 0) {
        phrase_add(&words, ", which is not UTF-8");
    } else if (code >= 0x2018 && code <= 0x201f) {
        phrase_add(&words, ", a typographic quote: replace those with straight ones");
    } else if (code == 0x2212 || code == 0x2013) {
        phrase_add(&words, ", a typographic minus: replace it with -");
    } else if (code == 0x1b) {
        phrase_add(&words, ", which starts a terminal's colour code: print without colours");
    } else if (code == 0) {
        phrase_add(&words, ", as in binary data, or in UTF-16 with no byte order mark: save text "
                           "as UTF-8");
    }
    return words;
}

bool text_refuse_encoding(context *cx, const uint8_t *at) {
    return reject(cx, TENCONV_MALFORMED, at,
                  "the byte 0x%02x is not UTF-8: save the text as UTF-8, not Latin-1 or a Windows "
                  "code page",
                  *at);
}

bool text_at_ellipsis(const uint8_t *at, const uint8_t *end) {
    return end - at >= 3 && (!memcmp(at, "...", 3) || !memcmp(at, "\xe2\x80\xa6", 3));
}

const uint8_t *text_find_ellipsis(span rest) {
    bool in_string = false;
    for (size_t i = 0; i < rest.size; i++) {
        in_string ^= is_quote(rest.data[i]);
        if (!in_string && text_at_ellipsis(rest.data + i, span_end(rest))) {
            return rest.data + i;
        }
    }
    return NULL;
}

#define LEFT_OUT                                                                                   \
    "the text is cut short: \"...\" stands for values that the print left out. Print them all, %s"
#define PYTHON_PRINTS_ALL "as with json.dumps(array.tolist()), or send the array from numpy.save"

bool text_refuse_left_out(context *cx, const uint8_t *at, const char *how) {
    return reject(cx, TENCONV_MALFORMED, at, LEFT_OUT, how);
}

bool text_refuse_ellipsis(context *cx, const uint8_t *at) {
    return text_refuse_left_out(cx, at, PYTHON_PRINTS_ALL);
}

void text_blame_ellipsis(context *cx) {
    fault *error = &cx->job->error;
    const uint8_t *end = error->unread_end;
    const uint8_t *ellipsis =
        failed(cx) && end ? text_find_ellipsis(span_between(error->at, end)) : NULL;
    error->unread_end = NULL;
    if (ellipsis) {
        bool is_nodes =
            memmem(ellipsis, (size_t)least((size_t)(end - ellipsis), 32), " more item", 10);
        error->at = ellipsis;
        error->detail[error->subject_bytes] = 0;
        fault_add(cx, LEFT_OUT, is_nodes ? NODE_PRINTS_ALL : PYTHON_PRINTS_ALL);
    }
}
