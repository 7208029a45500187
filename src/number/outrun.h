/* Whether a decimal outruns the float32 nearest to it: whether they differ by more than one unit of
 * its last digit that is not 0. No print of a float32 does, however many digits it has. */
#ifndef NUMBER_OUTRUN_H
#define NUMBER_OUTRUN_H

#include "number/decimal.h"

/* For a finite magnitude above 0. Right for every literal, and slow. */
bool decimal_outruns_exactly(decimal number, uint32_t magnitude);

/* Whether the float is surely within one unit of digits * 10^exponent, which rounds to it. */
static inline bool is_within_unit(uint64_t digits, int exponent, uint32_t magnitude) {
    binary value = float_split(NUMBER_FLOAT32, magnitude);
    int zeros = __builtin_clzll(value.significand);
    uint128 power = power_of_ten(-exponent);
    uint128 units = multiply_wide(value.significand << zeros, power.high);
    uint64_t low = units.low + multiply_wide(value.significand << zeros, power.low).high;
    units.high += low < units.low;
    int shift = zeros - 1 - value.exponent - log2_of_power_of_ten(-exponent);
    return shift >= 0 && shift < 64 && digits - (units.high >> shift) <= 1;
}

/* `bits` are of the float32 that `number` was stored as. One that became 0 is NUMBER_LOST instead.
 */
static inline bool decimal_outruns(const decimal *number, uint32_t bits) {
    const uint32_t least_normal = UINT32_C(1) << 23;
    uint32_t magnitude = bits & INT32_MAX;
    bool is_short = number->count <= DECIMAL_SHORT;
    /* Rounding moves a normal float by 2^-24 of itself at most. */
    if (magnitude == 0 || (is_short && number->digits <= 1 << 24 && magnitude >= least_normal)) {
        return false;
    }
    return !(is_short && is_within_unit(number->digits, (int)number->exponent, magnitude)) &&
           decimal_outruns_exactly(*number, magnitude);
}

/* The same for the whole of `text`, which was stored at `stored`. False for NaN and the infinities.
 */
bool number_outruns(span text, const void *stored);

#endif
