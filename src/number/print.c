#include "number/print.h"

#include "number/text.h"

uint8_t *number_print(number_type type, const void *value, non_finite_style style, uint8_t *out) {
    if (!type_traits[type].is_float) {
        return put_whole(type, value, out);
    }
    if (type == NUMBER_FLOAT64) {
        return put_float(NUMBER_FLOAT64, find_digits(NUMBER_FLOAT64, value), style, out);
    }
    return put_float(NUMBER_FLOAT32, find_digits(type, value), style, out);
}
