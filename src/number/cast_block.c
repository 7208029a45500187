/* A block passes through the first of int64, float32 and double that holds it exactly. The loops
 * use masks in place of branches. */
#include "number/cast_block.h"

#include "number/binary.h"

#define FOR_BLOCK(i) for (size_t i = 0; (i) < CAST_BLOCK; (i)++)

enum { FLOAT32_MAGNITUDE = 0x7fffffff, FLOAT32_INFINITY = 0x7f800000, FLOAT32_NAN = 0x7fc00000 };

static inline int32_t choose(bool condition, int32_t yes, int32_t no) {
    return (yes & -(int32_t)condition) | (no & ((int32_t)condition - 1));
}

static inline int32_t float_word(float value) {
    return (int32_t)bits_of_float(value);
}

SPECIALIZED void widen_narrow(number_type type, const uint8_t *restrict values,
                              float *restrict out) {
    const float_layout layout = float_layouts[type];
    const size_t size = type_traits[type].size;
    const int32_t sign = (int32_t)sign_bit(type);
    const int32_t max = (int32_t)type_traits[type].max;
    const int32_t rebias = (127 - layout.bias) << 23;
    const float least_normal = float_of_bits((uint32_t)rebias + (1 << 23));
    FOR_BLOCK(i) {
        int32_t bits = (int32_t)load_uint(values + i * size, size);
        int32_t magnitude = bits & (sign - 1);
        int32_t wide = (magnitude << (23 - layout.fraction_bits)) + rebias;
        if (rebias) {
            float subnormal = float_of_bits((uint32_t)wide + (1 << 23)) - least_normal;
            wide = choose(magnitude < 1 << layout.fraction_bits, float_word(subnormal), wide);
        }
        wide = choose(magnitude > max, FLOAT32_NAN, wide);
        wide = choose(layout.has_infinity & (magnitude == max + 1), FLOAT32_INFINITY, wide);
        wide |= choose(bits >= sign, INT32_MIN, 0);
        wide = choose(!has_negative_zero(type) & (bits == sign), FLOAT32_NAN, wide);
        out[i] = float_of_bits((uint32_t)wide);
    }
}

/* Leaves NaN and the infinities to the caller, with what is too large. */
SPECIALIZED bool narrow(number_type type, const float *restrict values, bool are_integers,
                        uint8_t *restrict out, bool *lost) {
    const float_layout layout = float_layouts[type];
    const size_t size = type_traits[type].size;
    const int dropped = 23 - layout.fraction_bits;
    const int32_t rebias = (127 - layout.bias) << 23;
    /* Adding this rounds a small value to a multiple of the least subnormal. */
    const float pivot = float_of_bits((uint32_t)(rebias + ((dropped + 1) << 23)));
    const int32_t must_keep = are_integers ? (1 << dropped) - 1 : 0;
    int32_t room = 0;
    int32_t losses = 0;
    FOR_BLOCK(i) {
        int32_t wide = float_word(values[i]) & FLOAT32_MAGNITUDE;
        uint32_t to_even = (1U << (dropped - 1)) - 1 + (wide >> dropped & 1);
        int32_t magnitude = (int32_t)(((uint32_t)(wide - rebias) + to_even) >> dropped);
        if (rebias) {
            int32_t small = float_word(float_of_bits((uint32_t)wide) + pivot) - float_word(pivot);
            magnitude = choose(wide < rebias + (1 << 23), small, magnitude);
        }
        room |= (int32_t)type_traits[type].max - magnitude;
        losses |= choose(magnitude == 0, wide, wide & must_keep);
        bool negative = (float_word(values[i]) < 0) & (has_negative_zero(type) | (magnitude != 0));
        magnitude |= choose(negative, (int32_t)sign_bit(type), 0);
        store_uint(out + i * size, size, (uint32_t)magnitude);
    }
    *lost |= room >= 0 && losses;
    return room >= 0;
}

#define SPECIALIZE_NARROW(type, action)                                                            \
    switch (type) {                                                                                \
        SPECIALIZE_CASE(NUMBER_E5M2, action)                                                       \
        SPECIALIZE_CASE(NUMBER_E4M3FN, action)                                                     \
        SPECIALIZE_CASE(NUMBER_FLOAT16, action)                                                    \
        SPECIALIZE_CASE(NUMBER_BFLOAT16, action)                                                   \
    default:                                                                                       \
        action(type);                                                                              \
    }

static void widen_block(number_type from, const uint8_t *values, float *out) {
#define WIDEN(constant) widen_narrow(constant, values, out)
    SPECIALIZE_NARROW(from, WIDEN)
}

/* Doubles need no test of their own for what does not fit an integer: the sum below is then not
 * within 2^51 of the pivot, or does not lead back to the value. */
static const double integer_pivot = 0x1.8p52;

SPECIALIZED bool store_integers(number_type type, const uint64_t *restrict values,
                                uint8_t *restrict out) {
    const number_traits traits = type_traits[type];
    /* Each range is a power of two long. Here uint64 ends where int64 does. */
    const uint64_t inside = type == NUMBER_UINT64 ? INT64_MAX : traits.max - (uint64_t)traits.min;
    const uint64_t kept = is_nibble(type) ? 15 : UINT64_MAX;
    uint64_t seen = 0;
    FOR_BLOCK(i) {
        seen |= values[i] - (uint64_t)traits.min;
        store_uint(out + i * traits.size, traits.size, values[i] & kept);
    }
    return seen <= inside;
}

static bool from_integers(const uint64_t *values, number_type to, uint8_t *out) {
    bool fits = false;
#define STORE(constant) fits = store_integers(constant, values, out)
    SPECIALIZE(to, STORE)
    return fits;
}

static bool doubles_to_integers(const double *values, number_type to, uint8_t *out) {
    uint64_t integers[CAST_BLOCK];
    uint64_t faults = 0;
    FOR_BLOCK(i) {
        double sum = values[i] + integer_pivot;
        integers[i] = bits_of_double(sum) - bits_of_double(integer_pivot);
        faults |= (integers[i] + (UINT64_C(1) << 51)) >> 52;
        faults |= bits_of_double(sum - integer_pivot - values[i]) << 1;
    }
    return !faults && from_integers(integers, to, out);
}

static bool from_floats(const float *values, bool are_integers, number_type to, uint8_t *out,
                        bool *lost) {
    if (to == NUMBER_FLOAT32) {
        memcpy(out, values, CAST_BLOCK * sizeof *values);
        return true;
    }
    if (is_narrow_float(to)) {
        bool fits = false;
#define NARROW(constant) fits = narrow(constant, values, are_integers, out, lost)
        SPECIALIZE_NARROW(to, NARROW)
        return fits;
    }
    double wide[CAST_BLOCK];
    int32_t below_nan = 0;
    FOR_BLOCK(i) {
        wide[i] = values[i];
        below_nan |= FLOAT32_INFINITY - (float_word(values[i]) & FLOAT32_MAGNITUDE);
    }
    if (to != NUMBER_FLOAT64) {
        return doubles_to_integers(wide, to, out);
    }
    memcpy(out, wide, sizeof wide);
    return below_nan >= 0;
}

static bool from_doubles(const double *values, bool are_integers, number_type to, uint8_t *out,
                         bool *lost) {
    if (!type_traits[to].is_float) {
        return doubles_to_integers(values, to, out);
    }
    if (to == NUMBER_FLOAT64) {
        memcpy(out, values, CAST_BLOCK * sizeof *values);
        return true;
    }
    float floats[CAST_BLOCK];
    int32_t room = 0;
    uint64_t changed = 0;
    uint64_t vanished = 0;
    FOR_BLOCK(i) {
        floats[i] = (float)values[i];
        room |= FLOAT32_INFINITY - 1 - (float_word(floats[i]) & FLOAT32_MAGNITUDE);
    }
    FOR_BLOCK(i) {
        uint64_t back = bits_of_double(floats[i]);
        uint64_t is_zero = ((back & INT64_MAX) - 1) >> 63;
        changed |= back ^ bits_of_double(values[i]);
        vanished |= bits_of_double(values[i]) << 1 & -is_zero;
    }
    if (room < 0 || (changed && to != NUMBER_FLOAT32)) {
        return false; /* going on from float32 would round twice */
    }
    *lost |= are_integers ? changed : vanished;
    return from_floats(floats, are_integers, to, out, lost);
}

SPECIALIZED bool cast_integers(number_type from, const uint8_t *values, number_type to,
                               uint8_t *out, bool *lost) {
    const size_t size = type_traits[from].size;
    if (size <= 2 && type_traits[to].is_float) {
        float floats[CAST_BLOCK];
        FOR_BLOCK(i) {
            floats[i] = (float)(int32_t)integer_load(from, values + i * size);
        }
        return from_floats(floats, true, to, out, lost);
    }
    uint64_t integers[CAST_BLOCK];
    uint64_t large = 0;
    FOR_BLOCK(i) {
        integers[i] = integer_load(from, values + i * size);
        large |= (integers[i] + (type_traits[from].is_signed ? UINT64_C(1) << 50 : 0)) >> 51;
    }
    if (large || !type_traits[to].is_float) {
        return !large && from_integers(integers, to, out);
    }
    double doubles[CAST_BLOCK];
    FOR_BLOCK(i) {
        doubles[i] = double_of_bits(bits_of_double(integer_pivot) + integers[i]) - integer_pivot;
    }
    return from_doubles(doubles, true, to, out, lost);
}

bool cast_block(number_type from, const uint8_t *values, number_type to, uint8_t *out, bool *lost) {
    if (from == NUMBER_FLOAT64) {
        double doubles[CAST_BLOCK];
        memcpy(doubles, values, sizeof doubles);
        return from_doubles(doubles, false, to, out, lost);
    }
    if (type_traits[from].is_float) {
        float floats[CAST_BLOCK];
        if (from == NUMBER_FLOAT32) {
            memcpy(floats, values, sizeof floats);
        } else {
            widen_block(from, values, floats);
        }
        return from_floats(floats, false, to, out, lost);
    }
    bool done = false;
#define CAST(constant) done = cast_integers(constant, values, to, out, lost)
    SPECIALIZE(from, CAST)
    return done;
}
