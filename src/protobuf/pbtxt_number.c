/* The numbers and bools of protobuf's text format. */
#include "number/cast.h"
#include "number/parse.h"
#include "protobuf/pbtxt.h"

/* An integer that starts with 0x or 0. */
static number_status parse_radix(span word, size_t sign, number_type type, void *out) {
    unsigned base = to_lower(word.data[sign + 1]) == 'x' ? 16 : 8;
    size_t first = sign + (base == 16 ? 2 : 1);
    uint64_t magnitude = 0;
    bool overflows = false;
    for (size_t i = first; i < word.size; i++) {
        if (hex_value(word.data[i]) >= base) {
            return NUMBER_SYNTAX;
        }
        overflows |= magnitude > UINT64_MAX / base;
        magnitude = magnitude * base + hex_value(word.data[i]);
    }
    bool is_negative = word.data[0] == '-';
    if (first == word.size) {
        return NUMBER_SYNTAX;
    }
    if (overflows || (is_negative && magnitude > UINT64_C(1) << 63)) {
        return NUMBER_RANGE;
    }
    uint64_t bits = is_negative ? 0 - magnitude : magnitude;
    number_status status = NUMBER_OK;
    number_cast(is_negative ? NUMBER_INT64 : NUMBER_UINT64, &bits, 1, type, out, &status);
    return status;
}

static bool read_bool(span word, uint8_t *out) {
    *out = same_in_any_case(word, "true") || span_is(word, "t");
    return *out || same_in_any_case(word, "false") || span_is(word, "f");
}

bool pbtxt_read_number(pbtxt *p, number_target target, void *out) {
    span word;
    int first = pbtxt_peek(p);
    const uint8_t *at = p->at;
    if (is_quote(first)) {
        return reject(p->cx, TENCONV_INVALID_VALUE, at,
                      "%s needs a number, but this is a string: remove the quotes", target.name);
    }
    if (!pbtxt_read_word(p, "a number", &word)) {
        return false;
    }
    if (target.type == NUMBER_BOOL && read_bool(word, out)) {
        return true;
    }
    size_t sign = word.data[0] == '-' || word.data[0] == '+';
    if (word.size > sign + 1 && word.data[sign] == '0' &&
        (is_digit(word.data[sign + 1]) || to_lower(word.data[sign + 1]) == 'x')) {
        if (number_traits_of(target.type)->is_float) {
            return reject(
                p->cx, TENCONV_INVALID_VALUE, at,
                "%s is written as an octal or hexadecimal integer, but %s needs a decimal",
                printable(word).text, target.name);
        }
        return literal_settle(p->cx, parse_radix(word, sign, target.type, out), target, word, at);
    }
    const uint8_t *last = span_end(word) - 1;
    bool has_suffix = word.size > 1 && to_lower(*last) == 'f' && !is_letter(last[-1]);
    word.size -= has_suffix;
    return literal_number(p->cx, word, at, target, out);
}
