/* A decimal literal, taken apart, and its value in each number type. The common cases are inline.
 */
#ifndef NUMBER_DECIMAL_H
#define NUMBER_DECIMAL_H

#include "number/binary.h"
#include "number/powers.h"

enum { DECIMAL_SHORT = 19 }; /* so many digits always fit 64 bits */

/* The value is the integer that all the digits spell, times 10^exponent. */
typedef struct decimal {
    const uint8_t *start; /* of the digits, with any point among them */
    size_t whole;         /* digits before the point */
    size_t count;         /* digits in all; 0 where the text is not a number */
    uint64_t digits;      /* their integer, modulo 2^64 */
    int64_t exponent;     /* clamped far beyond every type's range */
    bool negative;
    bool is_real; /* has a point or an exponent */
    bool is_json;
} decimal;

/* Eight digits' values, the first in the lowest byte, as one integer. */
static inline uint64_t join_eight_digits(uint64_t values) {
    values = (values * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
    values = (values * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
    return values * (UINT64_C(10000) << 32 | 1) >> 32;
}

/* Appends a run of digits to *digits, a word at a time so that its length costs few branches. */
SPECIALIZED const uint8_t *take_digits(const uint8_t *at, const uint8_t *end, uint64_t *digits) {
    while (LIKELY(end - at >= 8)) {
        uint64_t values = load_uint(at, 8) ^ EACH_BYTE('0');
        uint64_t others = ((values + EACH_BYTE(0x76)) | values) & EACH_BYTE(0x80);
        if (others) {
            int count = __builtin_ctzll(others) / 8;
            *digits = *digits * integer_powers[count] +
                      join_eight_digits(values << 8 << (56 - 8 * count));
            return at + count;
        }
        *digits = *digits * 100000000 + join_eight_digits(values);
        at += 8;
    }
    for (; at < end && is_digit(*at); at++) {
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    }
    return at;
}

/* `at` is at an `e`. Returns it unchanged unless a whole exponent follows. */
static inline const uint8_t *take_exponent(const uint8_t *at, const uint8_t *end, decimal *number) {
    const uint8_t *next = at + 1;
    bool negative = next < end && *next == '-';
    next += next < end && (negative || *next == '+');
    if (next == end || !is_digit(*next)) {
        return at;
    }
    int64_t value = 0;
    for (; next < end && is_digit(*next); next++) {
        value = value < INT64_MAX / 100 ? value * 10 + (*next - '0') : value;
    }
    number->exponent += negative ? -value : value;
    number->is_real = true;
    return next;
}

/* Takes the longest literal at the start of a text that is not empty, and returns its end. */
SPECIALIZED const uint8_t *decimal_scan(const uint8_t *at, const uint8_t *end, decimal *number) {
    bool negative = *at == '-';
    bool plus = *at == '+';
    const uint8_t *start = at + negative + plus; /* a sum, lest it become a branch */
    *number = (decimal){.start = start, .negative = negative};
    if (end - start >= 2 && start[1] == '.' && is_digit(*start)) {
        number->digits = (uint64_t)(*start - '0');
        at = start + 1;
    } else {
        at = take_digits(start, end, &number->digits);
    }
    number->count = number->whole = (size_t)(at - start);
    number->is_json = !plus && number->whole > 0 && ((number->whole == 1) | (*start != '0'));
    if (at < end && *at == '.') {
        const uint8_t *fraction = at + 1;
        at = take_digits(fraction, end, &number->digits);
        number->count += (size_t)(at - fraction);
        number->exponent = fraction - at;
        number->is_real = true;
        number->is_json &= at > fraction;
    }
    return at < end && (*at | 0x20) == 'e' ? take_exponent(at, end, number) : at;
}

/* digits * 10^exponent, at most ESTIMATE_ERROR units of the significand too low. `digits` is not 0.
 */
enum { ESTIMATE_ERROR = 2 };
static inline binary decimal_estimate(uint64_t digits, int exponent) {
    int zeros = __builtin_clzll(digits);
    return (binary){multiply_wide(digits << zeros, power_of_ten(exponent).high).high,
                    log2_of_power_of_ten(exponent) + 1 - zeros};
}

/* Rounds an estimate, and says whether all up to `error` units above it round the same way. */
SPECIALIZED bool estimate_round(number_type type, binary estimate, uint64_t error,
                                uint64_t *magnitude) {
    /* The estimate's first bit is one of the top two, which saves counting zeros. */
    int spare = (int)(~estimate.significand >> 63);
    binary normal = {estimate.significand << spare, estimate.exponent - spare};
    *magnitude = float_round_normal(type, normal);
    if (LIKELY(*magnitude >> float_layouts[type].fraction_bits > 1)) {
        uint64_t half = UINT64_C(1) << (62 - float_layouts[type].fraction_bits);
        return ((half - normal.significand) & (2 * half - 1)) > error << spare;
    }
    estimate.significand += error;
    return *magnitude == float_round(type, estimate);
}

/* Right for every literal, and slow. */
number_status decimal_store_exactly(number_type type, decimal number, void *out);

SPECIALIZED number_status decimal_store(number_type type, const decimal *number, void *out) {
    bool is_float = type_traits[type].is_float;
    bool is_short = number->count <= DECIMAL_SHORT;
    if (is_short && !number->is_real) {
        return is_float ? float_store_integer(type, number->negative, number->digits, out)
                        : integer_store(type, number->negative, number->digits, out);
    }
    if (!is_float && is_short && number->exponent < 0 && number->exponent >= -DECIMAL_SHORT) {
        uint64_t unit = integer_powers[-number->exponent];
        return number->digits % unit
                   ? NUMBER_FRACTION
                   : integer_store(type, number->negative, number->digits / unit, out);
    }
    if (is_float && is_short && number->exponent >= POWER_LOWEST &&
        number->exponent <= POWER_HIGHEST) {
        uint64_t magnitude = 0;
        if (number->digits == 0 ||
            estimate_round(type, decimal_estimate(number->digits, (int)number->exponent),
                           ESTIMATE_ERROR, &magnitude)) {
            return float_store(type, number->negative, magnitude, !magnitude && number->digits,
                               out);
        }
    }
    return decimal_store_exactly(type, *number, out);
}

#endif
