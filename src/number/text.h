/* The text of one number of each kind, inline for the loops that write many. Each function may
 * write to NUMBER_TEXT_ROOM bytes, and returns the end of the text. */
#ifndef NUMBER_TEXT_H
#define NUMBER_TEXT_H

#include "number/shortest.h"
#include "number/text_style.h"

/* Floats whose first digit stands for a power of ten in this range have no exponent. */
enum { POSITIONAL_LOWEST = -4, POSITIONAL_HIGHEST = 15 };

/* The values of the eight digits of a number below 10^8, the first in the lowest byte. */
static inline uint64_t split_eight_digits(uint64_t number) {
    uint64_t high = (uint32_t)number / 10000;
    uint64_t fours = high | (number - high * 10000) << 32;
    high = (fours * 10486 >> 20) & 0x0000007f0000007f;
    uint64_t twos = high | (fours - high * 100) << 16;
    high = (twos * 103 >> 10) & 0x000f000f000f000f;
    return high | (twos - high * 10) << 8;
}

static inline uint8_t *put_eight_digits(uint64_t values, uint8_t *out) {
    store_uint(out, 8, values | EACH_BYTE('0'));
    return out + 8;
}

/* A number below 10^8, without leading zeros. */
static inline uint8_t *put_small_integer(uint64_t number, uint8_t *out) {
    uint64_t values = split_eight_digits(number);
    int zeros = __builtin_ctzll(values | UINT64_C(1) << 56) / 8;
    return put_eight_digits(values >> 8 * zeros, out) - zeros;
}

static inline uint8_t *put_sign(bool negative, uint8_t *out) {
    *out = '-';
    return out + negative;
}

SPECIALIZED uint8_t *put_integer(uint64_t number, uint8_t *out) {
    const uint64_t eight = 100000000;
    if (number < eight) {
        return put_small_integer(number, out);
    }
    uint64_t upper = number / eight;
    if (upper < eight) {
        out = put_small_integer(upper, out);
    } else {
        out = put_small_integer(upper / eight, out);
        out = put_eight_digits(split_eight_digits(upper % eight), out);
    }
    return put_eight_digits(split_eight_digits(number % eight), out);
}

/* The text of each byte's value, and its length in the last place. */
extern const uint8_t byte_texts[256][4];

/* As "e+30", "e-05" or "e-300". */
static inline uint8_t *put_exponent(int exponent, uint8_t *out) {
    unsigned size = (unsigned)(exponent < 0 ? -exponent : exponent);
    out[0] = 'e';
    out[1] = exponent < 0 ? '-' : '+';
    out[2] = (uint8_t)('0' + size / 100);
    out += size >= 100;
    out[2] = (uint8_t)('0' + size / 10 % 10);
    out[3] = (uint8_t)('0' + size % 10);
    return out + 4;
}

static inline int count_digits(uint64_t number) {
    int guess = log10_of_power_of_two(64 - __builtin_clzll(number), false);
    return guess + (number >= integer_powers[guess]);
}

/* The float32 or float64 whose text a float type borrows. */
SPECIALIZED number_type written_type(number_type type) {
    return type == NUMBER_FLOAT64 ? NUMBER_FLOAT64 : NUMBER_FLOAT32;
}

/* A float on its way to text. Its steps are apart so that a loop can take each for many values. */
typedef struct float_digits {
    uint64_t bits; /* in the written type */
    uint64_t
        digits;  /* padded with zeros to 9, or for a float64 to 17; 0 if it is 0 or not finite */
    int leading; /* the power of ten of the first */
} float_digits;

SPECIALIZED float_digits find_digits(number_type type, const void *value) {
    const number_type written = written_type(type);
    uint64_t bits = load_uint(value, type_traits[type].size);
    if (type != written) {
        bits = bits_of_float((float)float_to_double(type, bits));
    }
    uint64_t magnitude = bits & ~sign_bit(written);
    if (UNLIKELY(magnitude == 0 || !float_is_finite(written, bits))) {
        return (float_digits){bits, 0, 0};
    }
    short_decimal number = shortest_decimal(written, magnitude);
    int count = count_digits(number.digits);
    int padding = (type == NUMBER_FLOAT64 ? 17 : 9) - count;
    return (float_digits){bits, number.digits * integer_powers[padding],
                          number.exponent + count - 1};
}

/* Writes 17 digits, and returns how many come before the final zeros. */
SPECIALIZED int put_padded_digits(number_type type, uint64_t digits, uint8_t *out) {
    const uint64_t eight = 100000000;
    bool is_long = type == NUMBER_FLOAT64;
    uint32_t nine = (uint32_t)(is_long ? digits / eight : digits);
    uint64_t middle = split_eight_digits(nine % (uint32_t)eight);
    uint64_t last = is_long ? split_eight_digits(digits % eight) : 0;
    *out = (uint8_t)('0' + nine / (uint32_t)eight);
    put_eight_digits(last, put_eight_digits(middle, out + 1));
    uint64_t ending = __builtin_bswap64(last ? last : middle);
    return ending ? (last ? 17 : 9) - __builtin_ctzll(ending) / 8 : 1;
}

SPECIALIZED uint8_t *put_decimal(number_type type, uint64_t digits, int leading, uint8_t *out) {
    if (leading < POSITIONAL_LOWEST || leading > POSITIONAL_HIGHEST) {
        int count = put_padded_digits(type, digits, out + 1);
        out[0] = out[1];
        out[1] = '.';
        return put_exponent(leading, out + count + (count > 1));
    }
    if (leading <= 0) {
        /* 0.00123 and 1.23 take one path, since data is often a random mix of the two. */
        store_uint(out, 8, EACH_BYTE('0'));
        int count = put_padded_digits(type, digits, out + 1 - leading) - leading;
        out[0] = out[1];
        out[1] = '.';
        return out + 1 + count + (count == 1);
    }
    int count = put_padded_digits(type, digits, out);
    int whole = leading + 1;
    memmove(out + whole + 1, out + whole, 16);
    out[whole] = '.';
    return out + 1 + (count > whole ? count : whole + 1);
}

uint8_t *put_non_finite(bool is_nan, bool negative, non_finite_style style, uint8_t *out);

SPECIALIZED uint8_t *put_float(number_type type, float_digits number, non_finite_style style,
                               uint8_t *out) {
    const number_type written = written_type(type);
    bool negative = (number.bits & sign_bit(written)) != 0;
    if (UNLIKELY(!float_is_finite(written, number.bits))) {
        return put_non_finite(!float_is_infinite(written, number.bits), negative, style, out);
    }
    return put_decimal(written, number.digits, number.leading, put_sign(negative, out));
}

/* For an integer or bool. */
SPECIALIZED uint8_t *put_whole(number_type type, const void *value, uint8_t *out) {
    uint64_t integer = integer_load(type, value);
    if (type == NUMBER_BOOL) {
        static const char words[2][8] = {"false", "true"};
        memcpy(out, words[integer], 8);
        return out + 5 - integer;
    }
    bool negative = integer_is_negative(type, integer);
    uint64_t magnitude = negate_if(negative, integer);
    out = type_traits[type].is_signed ? put_sign(negative, out) : out;
    if (type_traits[type].size == 1) {
        uint64_t text = load_uint(byte_texts[magnitude], 4);
        store_uint(out, 4, text);
        return out + (text >> 24);
    }
    return put_integer(magnitude, out);
}

#endif
