/* Text to UTF-8, by its byte order mark. Without one it is UTF-8 already, and is not copied. */
#include "base/utf8.h"
#include "source/source.h"

#include <errno.h>
#include <iconv.h>

typedef struct encoding {
    const char *name;
    span mark;
    size_t unit; /* bytes */
} encoding;

static const encoding *encoding_of(span bytes) {
    static const encoding encodings[] = {
        {"UTF-8", {3, (const uint8_t *)"\xef\xbb\xbf"}, 1},
        {"UTF-32LE", {4, (const uint8_t *)"\xff\xfe\0\0"}, 4},
        {"UTF-32BE", {4, (const uint8_t *)"\0\0\xfe\xff"}, 4},
        {"UTF-16LE", {2, (const uint8_t *)"\xff\xfe"}, 2},
        {"UTF-16BE", {2, (const uint8_t *)"\xfe\xff"}, 2},
        {"UTF-8", {0, NULL}, 1},
    };
    const encoding *found = encodings;
    while (
        !span_equal((span){(size_t)least(bytes.size, found->mark.size), bytes.data}, found->mark)) {
        found++;
    }
    return found;
}

static bool transcode(context *cx, const encoding *from, span *text) {
    size_t room = text->size / 2 * 3;
    char *start = allocate(cx, room, 1);
    if (!start) {
        return false;
    }
    iconv_t converter = iconv_open("UTF-8", from->name);
    if ((intptr_t)converter == -1) {
        return reject(cx, TENCONV_INTERNAL, NULL, "this system's iconv cannot read %s (errno %d)",
                      from->name, errno);
    }
    char *in = (char *)text->data;
    char *out = start;
    bool is_whole = iconv(converter, &in, &text->size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *text = span_between((uint8_t *)start, (uint8_t *)out);
    return is_whole ||
           reject(cx, TENCONV_MALFORMED, span_end(*text),
                  "the text is marked as UTF-%zu, but a character of it is cut or invalid: save it "
                  "as UTF-8",
                  8 * from->unit);
}

static bool decode(context *cx, source *link) {
    const encoding *from = encoding_of(link->bytes);
    link->bytes = span_between(link->bytes.data + from->mark.size, span_end(link->bytes));
    return from->unit == 1 || transcode(cx, from, &link->bytes);
}

static const uint8_t *place_as_sent(const source *link, const uint8_t *at) {
    size_t unit = encoding_of(link->outer->bytes)->unit;
    if (unit == 1) {
        return at;
    }
    span before = span_between(link->bytes.data, at);
    size_t units = 1 + utf8_length(before);
    for (size_t i = 0; unit == 2 && i < before.size; i++) {
        units += before.data[i] >= 0xf0; /* a surrogate pair */
    }
    return link->outer->bytes.data + units * unit;
}

const source_step step_encoding = {decode, place_as_sent, true};
