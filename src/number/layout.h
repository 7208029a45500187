/* How each number type lies in its bits. The tables are in the header so that code specialized for
 * one type sees them as constants. */
#ifndef NUMBER_LAYOUT_H
#define NUMBER_LAYOUT_H

#include "number/bits.h"
#include "number/type.h"

static const number_traits type_traits[NUMBER_TYPES] = {
#include "number/type_traits.inc"
};

typedef struct float_layout {
    int fraction_bits;
    int bias;
    bool has_infinity; /* then it follows the largest finite value */
    uint64_t nan; /* the positive quiet one; the sign bit alone in a type without -0; 0 if none */
} float_layout;

static const float_layout float_layouts[NUMBER_TYPES] = {
    [NUMBER_E2M1FN] = {1, 1, false, 0},
    [NUMBER_E5M2] = {2, 15, true, 0x7e},
    [NUMBER_E4M3FN] = {3, 7, false, 0x7f},
    [NUMBER_E4M3FNUZ] = {3, 8, false, 0x80},
    [NUMBER_E4M3B11FNUZ] = {3, 11, false, 0x80},
    [NUMBER_E5M2FNUZ] = {2, 16, false, 0x80},
    [NUMBER_FLOAT16] = {10, 15, true, 0x7e00},
    [NUMBER_BFLOAT16] = {7, 127, true, 0x7fc0},
    [NUMBER_FLOAT32] = {23, 127, true, 0x7fc00000},
    [NUMBER_FLOAT64] = {52, 1023, true, 0x7ff8000000000000},
};

SPECIALIZED uint64_t sign_bit(number_type type) {
    return UINT64_C(1) << (type_traits[type].bits - 1);
}

SPECIALIZED bool has_negative_zero(number_type type) {
    return float_layouts[type].nan != sign_bit(type);
}

SPECIALIZED bool is_narrow_float(number_type type) {
    return type_traits[type].is_float && type_traits[type].size < 4;
}

/* Clears the spare bits of a type that has less than a byte. */
SPECIALIZED uint64_t kept_bits(number_type type) {
    return type_traits[type].bits < 8 ? 2 * sign_bit(type) - 1 : UINT64_MAX;
}

/* An integer or bool, sign-extended if its type is signed. */
SPECIALIZED uint64_t integer_load(number_type type, const void *value) {
    uint64_t bits = load_uint(value, type_traits[type].size);
    if (type == NUMBER_BOOL) {
        return bits != 0;
    }
    int spare = 64 - type_traits[type].bits;
    bits <<= spare;
    return type_traits[type].is_signed ? (uint64_t)((int64_t)bits >> spare) : bits >> spare;
}

SPECIALIZED bool integer_is_negative(number_type type, uint64_t bits64) {
    return type_traits[type].is_signed && (int64_t)bits64 < 0;
}

/* Without a branch, since signs are often random. */
static inline uint64_t negate_if(bool negative, uint64_t value) {
    return (value ^ -(uint64_t)negative) + negative;
}

SPECIALIZED number_status integer_store(number_type type, bool negative, uint64_t magnitude,
                                        void *out) {
    const number_traits *traits = &type_traits[type];
    uint64_t limit = traits->is_signed ? traits->max + negative : negative ? 0 : traits->max;
    if (UNLIKELY(magnitude > limit)) {
        return NUMBER_RANGE;
    }
    uint64_t bits = negate_if(negative, magnitude);
    store_uint(out, traits->size, bits & kept_bits(type));
    return NUMBER_OK;
}

/* Runs `action(type)` with the type as a constant, for the types that large tensors have. */
#define SPECIALIZE(type, action)                                                                   \
    switch (type) {                                                                                \
        SPECIALIZE_CASE(NUMBER_BOOL, action)                                                       \
        SPECIALIZE_CASE(NUMBER_INT8, action)                                                       \
        SPECIALIZE_CASE(NUMBER_UINT8, action)                                                      \
        SPECIALIZE_CASE(NUMBER_INT16, action)                                                      \
        SPECIALIZE_CASE(NUMBER_UINT16, action)                                                     \
        SPECIALIZE_CASE(NUMBER_INT32, action)                                                      \
        SPECIALIZE_CASE(NUMBER_INT64, action)                                                      \
        SPECIALIZE_CASE(NUMBER_FLOAT16, action)                                                    \
        SPECIALIZE_CASE(NUMBER_BFLOAT16, action)                                                   \
        SPECIALIZE_CASE(NUMBER_FLOAT32, action)                                                    \
        SPECIALIZE_CASE(NUMBER_FLOAT64, action)                                                    \
    default:                                                                                       \
        action(type);                                                                              \
    }
/* The same for the size of a value. */
#define SPECIALIZE_SIZE(size, action)                                                              \
    switch (size) {                                                                                \
        SPECIALIZE_CASE(1, action)                                                                 \
        SPECIALIZE_CASE(2, action)                                                                 \
        SPECIALIZE_CASE(4, action)                                                                 \
    default:                                                                                       \
        action(8);                                                                                 \
    }
#define SPECIALIZE_CASE(constant, action)                                                          \
    case constant:                                                                                 \
        action(constant);                                                                          \
        break;

#endif
