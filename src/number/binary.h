/* Taking any float type apart, and rounding into it. A "magnitude" is a float's bits without the
 * sign; magnitudes are in the order of their values. */
#ifndef NUMBER_BINARY_H
#define NUMBER_BINARY_H

#include "number/layout.h"

/* significand * 2^exponent */
typedef struct binary {
    uint64_t significand;
    int exponent;
} binary;

SPECIALIZED bool float_is_finite(number_type type, uint64_t bits) {
    return has_negative_zero(type) ? (bits & ~sign_bit(type)) <= type_traits[type].max
                                   : bits != sign_bit(type);
}

SPECIALIZED bool float_is_infinite(number_type type, uint64_t bits) {
    return float_layouts[type].has_infinity &&
           (bits & ~sign_bit(type)) == type_traits[type].max + 1;
}

SPECIALIZED binary float_split(number_type type, uint64_t magnitude) {
    const float_layout *layout = &float_layouts[type];
    uint64_t field = magnitude >> layout->fraction_bits;
    uint64_t steps = field - (field != 0);
    return (binary){magnitude - (steps << layout->fraction_bits),
                    (int)steps + 1 - layout->bias - layout->fraction_bits};
}

/* float_round for a significand whose top bit is set. */
SPECIALIZED uint64_t float_round_normal(number_type type, binary value) {
    const float_layout *layout = &float_layouts[type];
    uint64_t normal = value.significand;
    int steps = value.exponent + 63 + layout->bias - 1;
    int dropped = 63 - layout->fraction_bits;
    if (UNLIKELY(steps < 0)) {
        dropped -= steps;
        steps = 0;
        if (dropped >= 64) {
            return dropped == 64 && normal << 1 != 0;
        }
    }
    uint64_t kept = normal >> dropped;
    kept += (normal << (64 - dropped) | (kept & 1)) > UINT64_C(1) << 63;
    return ((uint64_t)steps << layout->fraction_bits) + kept;
}

/* The magnitude nearest to a value that is above 0 and below 2^2048; ties go to even. It is past
 * the type's largest where the value is too large. */
SPECIALIZED uint64_t float_round(number_type type, binary value) {
    int zeros = __builtin_clzll(value.significand);
    return float_round_normal(type, (binary){value.significand << zeros, value.exponent - zeros});
}

/* Stores a finite value, or returns NUMBER_RANGE. */
SPECIALIZED number_status float_store(number_type type, bool negative, uint64_t magnitude,
                                      bool lost, void *out) {
    if (UNLIKELY(magnitude > type_traits[type].max)) {
        return NUMBER_RANGE;
    }
    negative &= has_negative_zero(type) || magnitude != 0;
    store_uint(out, type_traits[type].size, magnitude | negative * sign_bit(type));
    return lost ? NUMBER_LOST : NUMBER_OK;
}

SPECIALIZED number_status float_store_integer(number_type type, bool negative, uint64_t integer,
                                              void *out) {
    if (integer == 0) {
        return float_store(type, negative, 0, false, out);
    }
    int span_bits = 64 - __builtin_clzll(integer) - __builtin_ctzll(integer);
    return float_store(type, negative, float_round(type, (binary){integer, 0}),
                       span_bits > float_layouts[type].fraction_bits + 1, out);
}

/* Stores NaN or an infinity in any type that has it. */
static inline number_status non_finite_store(number_type type, bool negative, bool is_nan,
                                             void *out) {
    if (!type_traits[type].is_float) {
        return is_nan ? NUMBER_FRACTION : NUMBER_RANGE;
    }
    if (is_nan ? !float_layouts[type].nan : !float_layouts[type].has_infinity) {
        return NUMBER_RANGE;
    }
    uint64_t bits = is_nan ? float_layouts[type].nan : type_traits[type].max + 1;
    store_uint(out, type_traits[type].size, bits | negative * sign_bit(type));
    return NUMBER_OK;
}

/* Exact. A NaN keeps its sign, and unless it is a float64 becomes the quiet one. */
SPECIALIZED double float_to_double(number_type type, uint64_t bits) {
    if (type == NUMBER_FLOAT64) {
        return double_of_bits(bits);
    }
    bits &= kept_bits(type);
    uint64_t sign = (uint64_t)((bits & sign_bit(type)) != 0) << 63;
    if (UNLIKELY(!float_is_finite(type, bits))) {
        uint64_t wide = float_is_infinite(type, bits) ? type_traits[NUMBER_FLOAT64].max + 1
                                                      : float_layouts[NUMBER_FLOAT64].nan;
        return double_of_bits(wide | (has_negative_zero(type) ? sign : 0));
    }
    if (type == NUMBER_FLOAT32) {
        return float_of_bits((uint32_t)bits);
    }
    binary value = float_split(type, bits & ~sign_bit(type));
    return (int32_t)value.significand *
           double_of_bits(sign | (uint64_t)(value.exponent + 1023) << 52);
}

#endif
