/* A block passes through the first of int64, float32 and double that holds it exactly. The loops
 * use masks in place of branches. */
#include "number/cast_block.h"

#include "number/binary.h"

#define FOR_BLOCK(i) for (size_t i = 0; (i) < CAST_BLOCK; (i)++)

static inline int32_t float_magnitude(float value) {
    return (int32_t)(bits_of_float(value) & INT32_MAX);
}

/* Doubles need no test of their own for what does not fit an integer: the sum below is then not
 * within 2^51 of the pivot, or does not lead back to the value. */
static const double integer_pivot = 0x1.8p52;

SPECIALIZED bool store_integers(number_type type, const uint64_t *restrict values,
                                uint8_t *restrict out) {
    const number_traits traits = type_traits[type];
    /* Each range is a power of two long. Here uint64 ends where int64 does. */
    const uint64_t inside = type == NUMBER_UINT64 ? INT64_MAX : traits.max - (uint64_t)traits.min;
    const uint64_t kept = kept_bits(type);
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
        return narrow_block(to, values, are_integers, out, lost);
    }
    double wide[CAST_BLOCK];
    int32_t below_nan = 0;
    FOR_BLOCK(i) {
        wide[i] = values[i];
        below_nan |= FLOAT32_INFINITY - float_magnitude(values[i]);
    }
    if (to != NUMBER_FLOAT64) {
        return doubles_to_integers(wide, to, out);
    }
    memcpy(out, wide, sizeof wide);
    return below_nan >= 0;
}

/* Turns nearest floats into those rounded to an odd last bit, which a second rounding to fewer bits
 * takes to the same place as the doubles themselves. */
static void round_to_odd(const double *values, float *floats) {
    FOR_BLOCK(i) {
        uint64_t gap = bits_of_double(values[i]) - bits_of_double(floats[i]);
        uint32_t toward_zero = bits_of_float(floats[i]) - (uint32_t)(gap >> 63);
        floats[i] = float_of_bits(toward_zero | (uint32_t)((gap | -gap) >> 63));
    }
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
        room |= FLOAT32_INFINITY - 1 - float_magnitude(floats[i]);
    }
    FOR_BLOCK(i) {
        uint64_t back = bits_of_double(floats[i]);
        uint64_t is_zero = ((back & INT64_MAX) - 1) >> 63;
        changed |= back ^ bits_of_double(values[i]);
        vanished |= bits_of_double(values[i]) << 1 & -is_zero;
    }
    if (room < 0) {
        return false;
    }
    if (to != NUMBER_FLOAT32) {
        round_to_odd(values, floats);
        return narrow_block(to, floats, are_integers, out, lost);
    }
    *lost |= are_integers ? changed : vanished;
    memcpy(out, floats, sizeof floats);
    return true;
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
