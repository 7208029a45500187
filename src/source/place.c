#include "source/place.h"

#include "base/utf8.h"

static bool contains(span bytes, const uint8_t *at) {
    return at && (uintptr_t)at - (uintptr_t)bytes.data <= bytes.size;
}

void place_in_bytes(span sent, const uint8_t *at, tenconv_problem *problem) {
    if (contains(sent, at)) {
        problem->offset = at - sent.data;
    }
}

static int64_t offset_as_sent(const source_text *decoded, span before) {
    if (decoded->unit == 1) {
        return span_end(before) - decoded->sent.data;
    }
    size_t units = 1 + utf8_length(before);
    for (size_t i = 0; decoded->unit == 2 && i < before.size; i++) {
        units += before.data[i] >= 0xf0; /* a surrogate pair */
    }
    return (int64_t)(units * decoded->unit);
}

/* Copies up to EXCERPT_REACH characters of a line, each as one that is safe to print. */
static uint8_t *copy_characters(const uint8_t *at, const uint8_t *end, uint8_t *out) {
    for (size_t n = 0; n < EXCERPT_REACH && at < end && !is_line_end(*at); n++) {
        uint32_t code = 0;
        size_t size = utf8_decode(at, end, &code);
        bool is_control = code < 0x20 || (code >= 0x7f && code < 0xa0);
        out = utf8_encode(code == '\t' ? ' ' : size == 0 || is_control ? 0xfffd : code, out);
        at += size ? size : 1;
    }
    return out;
}

void place_in_text(const source_text *decoded, const uint8_t *at, tenconv_problem *problem,
                   char excerpt[EXCERPT_BYTES]) {
    if (!contains(decoded->whole, at)) {
        return;
    }
    const uint8_t *end = span_end(decoded->whole);
    const uint8_t *line = decoded->whole.data;
    problem->offset = offset_as_sent(decoded, span_between(line, at));
    problem->line = 1;
    for (const uint8_t *next = line; next < at; next++) {
        if (*next == '\n' || (*next == '\r' && (next + 1 == end || next[1] != '\n'))) {
            problem->line++;
            line = next + 1;
        }
    }
    problem->column = 1 + (int64_t)utf8_length(span_between(line, at));

    const uint8_t *start = at;
    for (size_t n = 0; n < EXCERPT_REACH && start > line;) {
        n += !utf8_is_continuation(*--start);
    }
    uint8_t *caret = copy_characters(start, at, (uint8_t *)excerpt);
    *copy_characters(at, end, caret) = 0;
    problem->excerpt = excerpt;
    problem->excerpt_caret = utf8_length(span_between((uint8_t *)excerpt, caret));
}
