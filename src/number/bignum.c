#include "number/bignum.h"

#include "number/powers.h"

void bignum_multiply_add(bignum *number, uint64_t factor, uint64_t addend) {
    uint64_t carry = addend;
    for (size_t i = 0; i < number->size; i++) {
        uint128 product = multiply_wide(number->limbs[i], factor);
        number->limbs[i] = product.low + carry;
        carry = product.high + (number->limbs[i] < carry);
    }
    if (carry) {
        number->limbs[number->size++] = carry;
    }
}

void bignum_scale(bignum *number, int twos, int fives) {
    for (; fives > 0; fives -= 19) {
        int step = fives < 19 ? fives : 19;
        bignum_multiply_add(number, integer_powers[step] >> step, 0);
    }
    for (; twos > 0; twos -= 63) {
        bignum_multiply_add(number, UINT64_C(1) << (twos < 63 ? twos : 63), 0);
    }
}

int bignum_compare(const bignum *a, const bignum *b) {
    if (a->size != b->size) {
        return a->size < b->size ? -1 : 1;
    }
    for (size_t i = a->size; i-- > 0;) {
        if (a->limbs[i] != b->limbs[i]) {
            return a->limbs[i] < b->limbs[i] ? -1 : 1;
        }
    }
    return 0;
}
