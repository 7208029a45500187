/* Two tensors of one shape and one kind, and how far apart their values may be. */
#ifndef COMPARE_PAIRING_H
#define COMPARE_PAIRING_H

#include "number/layout.h"
#include "tensor/tensor.h"

typedef struct tolerance {
    double atol, rtol;
    uint64_t ulp;
} tolerance;

typedef struct pairing {
    const tensor *sides[2];
    tolerance allowed;
    cpu_level cpu;
} pairing;

/* Whether both have one real float dtype. */
static inline bool pairing_has_ulps(const pairing *both) {
    const dtype *type = both->sides[0]->dtype;
    return type->kind == KIND_FLOAT && type == both->sides[1]->dtype;
}

/* The bytes of a number, whether it is present or implied. */
static inline const uint8_t *element_at(const tensor *t, uint64_t index) {
    static const uint8_t zero[16];
    return t->stored ? (const uint8_t *)t->data + least(index, t->stored - 1) * dtype_size(t->dtype)
                     : zero;
}

/* How many representable values apart two finite floats are. The two zeros are one value. */
SPECIALIZED uint64_t ulps_between(number_type type, const void *a, const void *b) {
    uint64_t x = load_uint(a, type_traits[type].size);
    uint64_t y = load_uint(b, type_traits[type].size);
    bool signs_differ = (x ^ y) & sign_bit(type);
    x &= sign_bit(type) - 1;
    y &= sign_bit(type) - 1;
    return signs_differ ? x + y : greatest(x, y) - least(x, y);
}

#endif
