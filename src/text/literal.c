#include "text/literal.h"

#include "base/utf8.h"
#include "number/parse.h"
#include "number/run.h"
#include "number/scan.h"
#include "text/characters.h"

bool literal_settle(context *cx, number_status status, number_target target, span shown,
                    const uint8_t *at) {
    switch (status) {
    case NUMBER_OK:
        return true;
    case NUMBER_LOST:
        if (is_new_loss(cx, TENCONV_LOST_PRECISION, target.name)) {
            add_warning(cx, TENCONV_LOST_PRECISION,
                        "%s was rounded to fit %s; a wider dtype would keep it",
                        printable(shown).text, target.name);
        }
        return !failed(cx);
    case NUMBER_RANGE:
        return reject(cx, TENCONV_OUT_OF_RANGE, at,
                      "%s does not fit %s, which holds %s: correct the value, or use a wider dtype",
                      printable(shown).text, target.name, range_phrase(target.type).text);
    case NUMBER_FRACTION:
        return reject(cx, TENCONV_INVALID_VALUE, at,
                      "%s is not a whole number, which %s needs: round it, or use a float dtype",
                      printable(shown).text, target.name);
    default:
        return reject(cx, TENCONV_INVALID_VALUE, at, "%s is not a number, which %s needs",
                      quote(shown).text, target.name);
    }
}

bool literal_warn_lost_in_run(context *cx, number_target target) {
    return literal_settle(cx, NUMBER_LOST, target, span_of("an integer, or a value near zero,"),
                          NULL);
}

bool literal_number(context *cx, span digits, const uint8_t *at, number_target target, void *out) {
    number_status status = number_parse(target.type, digits, out);
    return status == NUMBER_OK || literal_settle(cx, status, target, digits, at);
}

bool literal_scan_string(context *cx, const uint8_t **at, const uint8_t *end,
                         string_literal *found) {
    uint8_t mark = **at;
    const uint8_t *start = *at + 1;
    *found = (string_literal){0};
    for (const uint8_t *next = start; next < end;) {
        uint32_t code = 0;
        if (*next == mark) {
            found->inner = span_between(start, next);
            *at = next + 1;
            return true;
        }
        if (*next == '\\') {
            found->has_escapes = true;
            next += next + 1 < end && (next[1] == mark || next[1] == '\\') ? 2 : 1;
        } else if (is_line_end(*next)) {
            return reject(cx, TENCONV_MALFORMED, next,
                          "the string %s runs into the end of its line: close it with %c, or write "
                          "the line break as \\n",
                          quote(span_between(start, next)).text, mark);
        } else if (*next < 0x20) {
            found->has_controls = true;
            next++;
        } else if (*next >= 0x80) {
            size_t size = utf8_decode(next, end, &code);
            if (size == 0) {
                return text_refuse_encoding(cx, next);
            }
            next += size;
        } else {
            next = scan_plain_text(cx->job->cpu, next + 1, end, mark);
        }
    }
    return reject(cx, TENCONV_MALFORMED, end,
                  "the text is cut short inside the string %s: its closing %c is missing",
                  quote(span_between(start, end)).text, mark);
}

/* Reads from `fewest` to `most` digits. UINT32_MAX if there are too few. */
static uint32_t read_digits(const uint8_t **at, const uint8_t *end, unsigned base, size_t fewest,
                            size_t most) {
    uint32_t value = 0;
    size_t count = 0;
    for (; count < most && *at < end && hex_value(**at) < base; count++) {
        value = value * base + hex_value(*(*at)++);
    }
    return count < fewest ? UINT32_MAX : value;
}

static uint32_t read_code_point(const uint8_t **at, const uint8_t *end, size_t digits) {
    uint32_t code = read_digits(at, end, 16, digits, digits);
    if (!unicode_is_scalar(code) && span_starts(span_between(*at, end), "\\u")) {
        *at += 2;
        uint32_t pair = unicode_from_pair(code, read_digits(at, end, 16, 4, 4));
        return pair ? pair : code;
    }
    return code;
}

/* *at is just after a backslash, and before `end`. Returns the end of the output, or NULL. */
static uint8_t *read_escape(const uint8_t **at, const uint8_t *end, escapes kind, uint8_t *out,
                            bool *is_json) {
    static const char letters[] = "\"\\/bfnrt'?av";
    static const char bytes[] = "\"\\/\b\f\n\r\t'?\a\v";
    enum { JSON_LETTERS = 8 };
    uint8_t letter = **at;
    if (hex_value(letter) < 8 || (letter | 0x20) == 'x') {
        *is_json = false;
        *at += !is_digit(letter);
        uint32_t value = is_digit(letter)
                             ? read_digits(at, end, 8, 1, 3)
                             : read_digits(at, end, 16, kind == ESCAPES_BYTES ? 1 : 2, 2);
        if (value > 0xff || (kind == ESCAPES_TEXT && letter != 'x')) {
            return NULL;
        }
        *out = (uint8_t)value;
        return kind == ESCAPES_BYTES ? out + 1 : utf8_encode(value, out);
    }
    (*at)++;
    if ((letter | 0x20) == 'u') {
        *is_json &= letter == 'u';
        uint32_t code = read_code_point(at, end, letter == 'u' ? 4 : 8);
        return unicode_is_scalar(code) ? utf8_encode(code, out) : NULL;
    }
    /* Python prints \' but none of the later ones, which in a str are more likely a Windows path.
     */
    const char *known =
        memchr(letters, letter, kind == ESCAPES_TEXT ? JSON_LETTERS + 1 : strlen(letters));
    if (!known) {
        return NULL;
    }
    *is_json &= known - letters < JSON_LETTERS;
    *out = (uint8_t)bytes[known - letters];
    return out + 1;
}

bool literal_unescape(context *cx, span inner, escapes kind, vector *out, bool *is_json) {
    uint8_t *next = vector_room(cx, out, inner.size); /* no escape is shorter than its result */
    const uint8_t *end = span_end(inner);
    for (const uint8_t *at = inner.data; next && at < end;) {
        const uint8_t *start = at++;
        if (*start != '\\') {
            *next++ = *start;
            continue;
        }
        next = at < end ? read_escape(&at, end, kind, next, is_json) : NULL;
        if (!next) {
            return reject(
                cx, TENCONV_MALFORMED, start,
                "%s is not a valid escape: write a backslash as \\\\, and a surrogate only "
                "as one of a pair",
                printable(span_between(start, at)).text);
        }
    }
    if (next) {
        vector_keep(out, next);
    }
    return next != NULL;
}
