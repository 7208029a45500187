#include "format/print/item.h"

#include "number/decimal.h"

/* Passes the number at j->at, which a `j` or an `n` may follow. Empty if there is none. */
static span take_numeral(json *j, numeral_kind *form) {
    static const char *const words[] = {"nan", "NaN", "inf", "Infinity"};
    const uint8_t *start = j->at;
    decimal number = {.start = start};
    const uint8_t *end = start < j->end ? decimal_scan(start, j->end, &number) : start;
    /* No library prints a zero first, but [1 000] may be a thousand. */
    if (number.count && (number.whole < 2 || *number.start != '0')) {
        *form = number.is_real ? NUMERAL_REAL : NUMERAL_INTEGER;
        j->at = end;
    }
    for (size_t i = 0; !number.count && i < COUNT_OF(words); i++) {
        if (span_starts(span_between(number.start, j->end), words[i])) {
            *form = NUMERAL_NON_FINITE;
            j->at = number.start + strlen(words[i]);
        }
    }
    return span_between(start, j->at);
}

static bool take_byte(json *j, uint8_t byte) {
    bool is_there = j->at < j->end && *j->at == byte;
    j->at += is_there;
    return is_there;
}

/* NumPy pads between the parts, so only the `j` tells 1. -2.j from two numbers. */
static void take_imaginary(json *j, print_item *item) {
    json ahead = *j;
    int sign = json_peek(&ahead);
    if (sign != '+' && sign != '-') {
        return;
    }
    if (take_byte(&ahead, '+')) { /* TensorFlow.js prints 1 + -2j */
        json_peek(&ahead);
    }
    numeral_kind form = NUMERAL_NONE;
    span part = take_numeral(&ahead, &form);
    if (part.size && take_byte(&ahead, 'j')) {
        item->imaginary = part;
        j->at = ahead.at;
    }
}

static bool take_number(json *j, print_item *item) {
    json_token *token = &item->token;
    token->text = take_numeral(j, &token->form);
    if (token->text.size == 0) {
        return false;
    }
    if (take_byte(j, 'j')) {
        item->imaginary = token->text;
        token->text = span_of("0");
    } else if (token->form != NUMERAL_INTEGER || !take_byte(j, 'n')) {
        take_imaginary(j, item);
    }
    return true;
}

static bool read_string(json *j, bool decodes, json_token *token) {
    token->kind = TOKEN_STRING;
    token->is_bytes = *j->at == 'b';
    j->at += !is_quote(*j->at);
    string_literal found;
    if (!literal_scan_string(j->cx, &j->at, j->end, &found)) {
        return false;
    }
    token->text = found.inner;
    if (!decodes || !found.has_escapes) {
        return true;
    }
    vector bytes = {0};
    bool is_json = false;
    bool is_read = literal_unescape(
        j->cx, found.inner, token->is_bytes ? ESCAPES_BYTES : ESCAPES_PYTHON, &bytes, &is_json);
    token->text = vector_span(bytes);
    return is_read;
}

static bool read_word(json *j, json_token *token) {
    span word = token->text = print_take_word(j);
    token->kind = TOKEN_BOOL;
    token->is_true = span_is(word, "True") || span_is(word, "true") || span_is(word, "np.True_");
    if (token->is_true || span_is(word, "False") || span_is(word, "false") ||
        span_is(word, "np.False_")) {
        return true;
    }
    j->at = word.data;
    if (span_is(word, "None")) {
        return reject(j->cx, TENCONV_INVALID_VALUE, j->at,
                      "None is no value of a tensor: put a number or a string in its place");
    }
    if (span_is(word, "list") || print_opener_at(j)) {
        return reject(j->cx, TENCONV_RAGGED, j->at,
                      "this value is itself an array or a list, as in an array of objects: pad "
                      "the rows to one length and stack them, or print a plain list of arrays");
    }
    return json_unexpected(j, "a value (a number, a 'string', True or False)");
}

static bool read_plain(json *j, bool decodes, print_item *item) {
    int first = json_peek(j);
    const uint8_t *start = j->at;
    bool has_prefix = (first == 'b' || first == 'u') && j->end - start > 1 && is_quote(start[1]);
    if (is_quote(first) || has_prefix) {
        return read_string(j, decodes, &item->token);
    }
    if (take_number(j, item) && print_take_word(j).size == 0) {
        return true;
    }
    j->at = start;
    return read_word(j, &item->token);
}

span print_scalar_at(json j) {
    if (!print_take(&j, "np.")) {
        return (span){0};
    }
    span name = print_take_word(&j);
    return span_is(name, "True_") || span_is(name, "False_") ? span_of("bool")
           : take_byte(&j, '(')                              ? name
                                                             : (span){0};
}

bool print_read_item(json *j, bool decodes, print_item *item) {
    int first = json_peek(j);
    *item = (print_item){.token = {.kind = TOKEN_NUMBER, .at = j->at}};
    if (first == 'n') {
        item->dtype_name = print_scalar_at(*j);
    }
    bool is_scalar = item->dtype_name.size && !span_is(item->dtype_name, "bool");
    if (is_scalar) {
        print_take_word(j);
    }
    if (!take_byte(j, '(')) {
        return read_plain(j, decodes, item);
    }
    if (!read_plain(j, decodes, item)) {
        return false;
    }
    if (!is_scalar && item->imaginary.size == 0) {
        return reject(j->cx, TENCONV_MALFORMED, item->token.at,
                      "a tuple stands among the values, as in an array of records: print each "
                      "field by itself");
    }
    return print_take(j, ")") || json_unexpected(j, "the closing )");
}
