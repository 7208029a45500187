/* Powers of ten, and logarithms between the bases 2 and 10. */
#ifndef NUMBER_POWERS_H
#define NUMBER_POWERS_H

#include "number/bits.h"

enum { POWER_LOWEST = -343, POWER_HIGHEST = 324, POWER_LAST_EXACT = 55 };

extern const uint128 power_table[POWER_HIGHEST - POWER_LOWEST + 1];

/* 10^0 to 10^19. */
extern const uint64_t integer_powers[20];

/* The first 128 bits of 10^exponent, rounded down; exact from 0 to POWER_LAST_EXACT. */
static inline uint128 power_of_ten(int exponent) {
    return power_table[exponent - POWER_LOWEST];
}

/* Each logarithm is rounded down, and holds for exponents within 1200 of zero. */
enum { LOG2_OF_10_Q19 = 1741647, LOG10_OF_2_Q22 = 1262611, LOG10_OF_4_THIRDS_Q22 = 524031 };

static inline int log2_of_power_of_ten(int exponent) {
    return (int)((int64_t)exponent * LOG2_OF_10_Q19 >> 19);
}

static inline int log10_of_power_of_two(int exponent, bool times_three_quarters) {
    return (exponent * LOG10_OF_2_Q22 - (times_three_quarters ? LOG10_OF_4_THIRDS_Q22 : 0)) >> 22;
}

#endif
