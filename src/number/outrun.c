#include "number/outrun.h"

#include "number/bignum.h"

/* A float32 has 112 digits at most, so a decimal with this many is not one. */
enum { MOST_DIGITS = 400 };

static unsigned digit_at(const decimal *number, size_t index) {
    return number->start[index + (index >= number->whole)] - '0';
}

/* Compares the float with the digits from `first` to `last`, whose last one is moved by `step`. */
static int compare_float(binary value, const decimal *number, size_t first, size_t last, int step) {
    int exponent = (int)(number->exponent + (int64_t)(number->count - 1 - last));
    bignum left = {.size = 1, .limbs = {value.significand}};
    bignum right = {0};
    for (size_t i = first; i <= last; i++) {
        bignum_multiply_add(&right, 10, digit_at(number, i) + (uint64_t)(i == last ? step : 0));
    }
    bignum_scale(&left, value.exponent - exponent, -exponent);
    bignum_scale(&right, exponent - value.exponent, exponent);
    return bignum_compare(&left, &right);
}

bool decimal_outruns_exactly(decimal number, uint32_t magnitude) {
    size_t first = 0;
    size_t last = number.count - 1;
    while (digit_at(&number, first) == 0) {
        first++;
    }
    while (digit_at(&number, last) == 0) {
        last--;
    }
    if (last - first < DECIMAL_SHORT) { /* so that padding with zeros costs little */
        uint64_t digits = 0;
        for (size_t i = first; i <= last; i++) {
            digits = digits * 10 + digit_at(&number, i);
        }
        if (is_within_unit(digits, (int)(number.exponent + (int64_t)(number.count - 1 - last)),
                           magnitude)) {
            return false;
        }
    }
    binary value = float_split(NUMBER_FLOAT32, magnitude);
    return last - first >= MOST_DIGITS || compare_float(value, &number, first, last, 1) > 0 ||
           compare_float(value, &number, first, last, -1) < 0;
}

bool number_outruns(span text, const void *stored) {
    decimal number;
    return text.size && decimal_scan(text.data, span_end(text), &number) == span_end(text) &&
           number.count && decimal_outruns(&number, (uint32_t)load_uint(stored, 4));
}
