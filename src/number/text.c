#include "number/text.h"

const uint8_t byte_texts[256][4] = {
#include "number/decimal_bytes.inc"
};

uint8_t *put_non_finite(bool is_nan, bool negative, non_finite_style style, uint8_t *out) {
    static const char *const words[][3] = {
        [NON_FINITE_QUOTED] = {"\"Infinity\"", "\"-Infinity\"", "\"NaN\""},
        [NON_FINITE_BARE] = {"Infinity", "-Infinity", "NaN"},
        [NON_FINITE_TEXT] = {"inf", "-inf", "nan"},
    };
    return put_span(out, span_of(words[style][is_nan ? 2 : negative]));
}
