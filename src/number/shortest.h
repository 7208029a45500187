/* The shortest decimal that reads back as a given float, by Raffaello Giulietti's Schubfach method:
 * scale so that the float's rounding interval is from 1 to 10 wide. It then holds at most one
 * multiple of ten, which is the answer; failing that, the nearest integer in it is. */
#ifndef NUMBER_SHORTEST_H
#define NUMBER_SHORTEST_H

#include "number/binary.h"
#include "number/powers.h"

/* digits * 10^exponent. The digits may end in zeros. */
typedef struct short_decimal {
    uint64_t digits;
    int exponent;
} short_decimal;

/* 7.038531e-26 reads back as this float32, but as its neighbour if it is first rounded to a double.
 * A sweep of all float32 values finds no other. */
enum { FLOAT32_DOUBLY_ROUNDED = 0x15ae43fd };

/* factor * power / 2^128, made odd if it is not an integer, which keeps every comparison with an
 * even number true to the exact product. */
static inline uint64_t scale_to_odd(uint64_t factor, uint128 power) {
    uint128 upper = multiply_wide(factor, power.high);
    uint64_t fraction = upper.low + multiply_wide(factor, power.low).high;
    return (upper.high + (fraction < upper.low)) | (fraction > 1);
}

/* For the magnitude of a finite float32 or float64 that is not 0. */
SPECIALIZED short_decimal shortest_decimal(number_type type, uint64_t magnitude) {
    if (type == NUMBER_FLOAT32 && UNLIKELY(magnitude == FLOAT32_DOUBLY_ROUNDED)) {
        return (short_decimal){70385307, -33};
    }
    binary value = float_split(type, magnitude);
    uint64_t unit = UINT64_C(1) << float_layouts[type].fraction_bits;
    bool lopsided = value.significand == unit && magnitude != unit; /* the float below is nearer */
    int exponent = log10_of_power_of_two(value.exponent, lopsided);
    uint128 power = power_of_ten(-exponent);
    power.low += exponent > 0 || exponent < -POWER_LAST_EXACT;

    /* All in quarters. The interval's ends belong to it if the significand is even. */
    int shift = value.exponent + log2_of_power_of_ten(-exponent) + 1;
    uint64_t quarters = 4 * value.significand;
    uint64_t open = value.significand & 1;
    uint64_t low = scale_to_odd((quarters - 2 + lopsided) << shift, power) + open;
    uint64_t middle = scale_to_odd(quarters << shift, power);
    uint64_t high = scale_to_odd((quarters + 2) << shift, power) - open;

    uint64_t floor = middle / 4;
    uint64_t round_up = ((middle & 3) + (floor & 1) > 2) | (4 * floor < low);
    uint64_t tens = high / 40 * 10;
    uint64_t take_tens = -(uint64_t)((4 * tens >= low) & (floor >= 10));
    return (short_decimal){(tens & take_tens) | ((floor + round_up) & ~take_tens), exponent};
}

#endif
