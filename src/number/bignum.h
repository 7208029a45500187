/* Just enough of large unsigned integers to compare a decimal with a binary fraction. */
#ifndef NUMBER_BIGNUM_H
#define NUMBER_BIGNUM_H

#include "number/bits.h"

enum { BIGNUM_LIMBS = 48 }; /* the caller keeps every result below 2^3072 */

typedef struct bignum {
    size_t size; /* limbs in use, the lowest first; the highest is not 0 */
    uint64_t limbs[BIGNUM_LIMBS];
} bignum;

/* number = number * factor + addend, with a factor above 0. */
void bignum_multiply_add(bignum *number, uint64_t factor, uint64_t addend);

/* Multiplies by 2^twos * 5^fives. A count below 0 counts as 0. */
void bignum_scale(bignum *number, int twos, int fives);

/* Below, at or above 0, as `a` is to `b`. */
int bignum_compare(const bignum *a, const bignum *b);

#endif
