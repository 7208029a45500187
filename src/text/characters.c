#include "text/characters.h"

#include "base/utf8.h"

static uint32_t load_unit(const uint8_t *at, size_t unit, bool big_endian) {
    uint32_t value = (uint32_t)load_uint(at, unit);
    return big_endian ? __builtin_bswap32(value) >> (32 - 8 * unit) : value;
}

static bool transcode(context *cx, source_text *decoded, bool big_endian) {
    size_t unit = decoded->unit;
    const uint8_t *end = span_end(decoded->sent);
    uint8_t *start = allocate(cx, decoded->sent.size / 2, 3);
    if (!start) {
        return false;
    }
    uint8_t *out = start;
    for (const uint8_t *at = decoded->sent.data + unit; at < end; at += unit) {
        size_t left = (size_t)(end - at);
        uint32_t code = left < unit ? UINT32_MAX : load_unit(at, unit, big_endian);
        uint32_t pair =
            unit == 2 && left >= 4 ? unicode_from_pair(code, load_unit(at + 2, 2, big_endian)) : 0;
        if (!pair && !unicode_is_scalar(code)) {
            decoded->whole = span_between(start, out);
            return reject(cx, TENCONV_MALFORMED, out,
                          "the text is marked as UTF-%zu, but a character of it is cut or invalid: "
                          "save it as UTF-8",
                          8 * unit);
        }
        out = utf8_encode(pair ? pair : code, out);
        at += pair ? 2 : 0;
    }
    decoded->whole = span_between(start, out);
    return true;
}

static bool remove_fence(context *cx, source_text *decoded) {
    span rest = decoded->whole;
    while (rest.size && is_space(rest.data[0])) {
        rest = (span){rest.size - 1, rest.data + 1};
    }
    if (!span_starts(rest, "`") && !span_starts(rest, "~~~")) {
        return true;
    }
    rest = trim_spaces(rest);
    uint8_t mark = rest.data[0];
    const uint8_t *at = rest.data;
    const uint8_t *end = span_end(rest);
    while (at < end && *at == mark) {
        at++;
    }
    if (at == end || end[-1] != mark) {
        return reject(cx, TENCONV_MALFORMED, end,
                      "the code fence is not closed at the end of the text: paste the whole block, "
                      "and nothing after it");
    }
    bool is_block = at - rest.data >= 3;
    while (end[-1] == mark) {
        end--;
    }
    /* A word alone on the opening line is the language. */
    const uint8_t *word = at;
    while (word < end &&
           (is_letter(*word) || is_digit(*word) || (*word && strchr(" \t-+_", *word)))) {
        word++;
    }
    bool names_language = is_block && word < end && is_line_end(*word);
    decoded->content = span_between(names_language ? word : at, end);
    return true;
}

static bool starts_with(span sent, const char *mark, size_t size) {
    return sent.size >= size && memcmp(sent.data, mark, size) == 0;
}

bool text_decode(context *cx, span sent, source_text *decoded) {
    *decoded = (source_text){.sent = sent, .whole = sent, .unit = 1};
    if (starts_with(sent, "\xef\xbb\xbf", 3)) {
        decoded->whole = (span){sent.size - 3, sent.data + 3};
    } else if (starts_with(sent, "\xff\xfe\0\0", 4) || starts_with(sent, "\0\0\xfe\xff", 4)) {
        decoded->unit = 4;
    } else if (starts_with(sent, "\xff\xfe", 2) || starts_with(sent, "\xfe\xff", 2)) {
        decoded->unit = 2;
    }
    if (decoded->unit > 1 && !transcode(cx, decoded, sent.data[0] != 0xff)) {
        return false;
    }
    decoded->content = decoded->whole;
    return remove_fence(cx, decoded);
}

bool text_looks_binary(span content) {
    for (size_t i = 0; i < content.size && i < 1024; i++) {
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

const uint8_t *text_find_ellipsis(span rest) {
    bool in_string = false;
    for (size_t i = 0; i < rest.size; i++) {
        in_string ^= is_quote(rest.data[i]);
        span here = {rest.size - i, rest.data + i};
        if (!in_string && here.size >= 3 &&
            (!memcmp(here.data, "...", 3) || !memcmp(here.data, "\xe2\x80\xa6", 3))) {
            return here.data;
        }
    }
    return NULL;
}

bool text_refuse_ellipsis(context *cx, const uint8_t *at) {
    return reject(
        cx, TENCONV_MALFORMED, at,
        "the text is cut short: \"...\" stands for values that the print left out. Print "
        "them all, as with json.dumps(array.tolist()), or send the array from numpy.save");
}
