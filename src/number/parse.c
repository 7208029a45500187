#include "number/parse.h"

#include "base/ascii.h"
#include "number/decimal.h"

static numeral_kind take_apart(span text, decimal *number) {
    if (text.size == 0) {
        return NUMERAL_NONE;
    }
    const uint8_t *end = span_end(text);
    if (decimal_scan(text.data, end, number) == end && number->count > 0) {
        return number->is_real ? NUMERAL_REAL : NUMERAL_INTEGER;
    }
    span word = span_between(number->start, end);
    bool known = same_in_any_case(word, "nan") || same_in_any_case(word, "inf") ||
                 same_in_any_case(word, "infinity");
    return known ? NUMERAL_NON_FINITE : NUMERAL_NONE;
}

numeral_kind number_classify(span text, bool *is_json) {
    decimal number;
    numeral_kind form = take_apart(text, &number);
    *is_json = (form == NUMERAL_INTEGER || form == NUMERAL_REAL) && number.is_json;
    return form;
}

number_status number_parse(number_type type, span text, void *out) {
    decimal number;
    numeral_kind form = take_apart(text, &number);
    if (form == NUMERAL_NONE) {
        return NUMBER_SYNTAX;
    }
    if (form == NUMERAL_NON_FINITE) {
        bool is_nan = (*number.start | 0x20) == 'n';
        return non_finite_store(type, number.negative && !is_nan, is_nan, out);
    }
    return decimal_store(type, &number, out);
}
