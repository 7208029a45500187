/* For the number tests: seeded randomness, fenced memory, and a description of the types that
 * shares nothing with the library's. */
#ifndef TESTS_NUMBER_SUPPORT_H
#define TESTS_NUMBER_SUPPORT_H

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "number/bits.h"
#include "number/cpu.h"
#include "number/type.h"
#include "tests/sweep/random.h"

#include <cmocka.h>

#define FOR_EACH_LEVEL(cpu) for (cpu_level cpu = cpu_detect(); cpu; (cpu) = (cpu)->lower)
#define FOR_EACH_TYPE(type) for (number_type type = 0; (type) < NUMBER_TYPES; (type)++)

/* Memory between two pages that fault when touched. */
typedef struct fenced {
    uint8_t *start, *end;
} fenced;

static inline fenced fenced_new(size_t least_size) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t size = (least_size / page + 1) * page;
    uint8_t *map = mmap(NULL, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(map != MAP_FAILED);
    assert_int_equal(mprotect(map + page, size, PROT_READ | PROT_WRITE), 0);
    return (fenced){map + page, map + page + size};
}

static inline void fenced_free(fenced memory) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    munmap(memory.start - page, (size_t)(memory.end - memory.start) + 2 * page);
}

/* A copy that touches one of the fences. */
static inline span fenced_copy(fenced memory, span bytes, bool at_end) {
    assert_true(bytes.size <= (size_t)(memory.end - memory.start));
    uint8_t *start = at_end ? memory.end - bytes.size : memory.start;
    return span_between(start, put_span(start, bytes));
}

typedef enum specials { INTEGER, IEEE, ONLY_NAN, UNSIGNED_ZERO, FINITE } specials;

typedef struct model {
    int bits;
    bool is_signed;
    specials specials;
    int fraction_bits, bias;
} model;

static const model models[NUMBER_TYPES] = {
    [NUMBER_BOOL] = {.bits = 1},
    [NUMBER_INT2] = {.bits = 2, .is_signed = true},
    [NUMBER_UINT2] = {.bits = 2},
    [NUMBER_INT4] = {.bits = 4, .is_signed = true},
    [NUMBER_UINT4] = {.bits = 4},
    [NUMBER_INT8] = {.bits = 8, .is_signed = true},
    [NUMBER_UINT8] = {.bits = 8},
    [NUMBER_INT16] = {.bits = 16, .is_signed = true},
    [NUMBER_UINT16] = {.bits = 16},
    [NUMBER_INT32] = {.bits = 32, .is_signed = true},
    [NUMBER_UINT32] = {.bits = 32},
    [NUMBER_INT64] = {.bits = 64, .is_signed = true},
    [NUMBER_UINT64] = {.bits = 64},
    [NUMBER_E2M1FN] = {4, true, FINITE, 1, 1},
    [NUMBER_E5M2] = {8, true, IEEE, 2, 15},
    [NUMBER_E4M3FN] = {8, true, ONLY_NAN, 3, 7},
    [NUMBER_E4M3FNUZ] = {8, true, UNSIGNED_ZERO, 3, 8},
    [NUMBER_E4M3B11FNUZ] = {8, true, UNSIGNED_ZERO, 3, 11},
    [NUMBER_E5M2FNUZ] = {8, true, UNSIGNED_ZERO, 2, 16},
    [NUMBER_FLOAT16] = {16, true, IEEE, 10, 15},
    [NUMBER_BFLOAT16] = {16, true, IEEE, 7, 127},
    [NUMBER_FLOAT32] = {32, true, IEEE, 23, 127},
    [NUMBER_FLOAT64] = {64, true, IEEE, 52, 1023},
};

static inline size_t model_size(number_type type) {
    return (size_t)(models[type].bits + 7) / 8;
}

static inline uint64_t model_top_bit(number_type type) {
    return UINT64_C(1) << (models[type].bits - 1);
}

static inline uint64_t model_all_bits(number_type type) {
    return model_top_bit(type) * 2 - 1;
}

/* The bits of a float type's largest finite value. */
static inline uint64_t model_largest(number_type type) {
    uint64_t reserved = models[type].specials == IEEE ? UINT64_C(1) << models[type].fraction_bits
                                                      : models[type].specials == ONLY_NAN;
    return model_top_bit(type) - 1 - reserved;
}

/* The value of a float's bits without the sign, as if its range had no end. */
static inline long double model_magnitude(number_type type, uint64_t bits) {
    int fraction_bits = models[type].fraction_bits;
    long double fraction = ldexpl(bits & ((UINT64_C(1) << fraction_bits) - 1), -fraction_bits);
    int field = (int)(bits >> fraction_bits);
    return ldexpl(field ? 1 + fraction : fraction, (field ? field : 1) - models[type].bias);
}

/* A long double holds every value of every type. */
static inline long double model_value(number_type type, uint64_t bits) {
    uint64_t top = model_top_bit(type);
    uint64_t rest = bits & (top - 1);
    if (models[type].specials == INTEGER) {
        return rest + (models[type].is_signed ? -1.0L : 1.0L) * (bits & top);
    }
    if (models[type].specials == UNSIGNED_ZERO && bits == top) {
        return NAN;
    }
    long double size = model_magnitude(type, rest);
    if (rest > model_largest(type)) {
        size = models[type].specials == IEEE && rest == model_largest(type) + 1 ? INFINITY : NAN;
    }
    return bits & top ? -size : size;
}

/* Valid bits of a type. Each `flavor` has values of a kind: any at all, small, sparse, or ordinary.
 */
static inline uint64_t random_bits(uint64_t *seed, number_type type, unsigned flavor) {
    uint64_t bits = random_next(seed) & model_all_bits(type);
    if (flavor % 4 == 0 || models[type].specials == FINITE) {
        return bits;
    }
    if (models[type].specials == INTEGER) {
        uint64_t small = bits >> random_below(seed, models[type].bits);
        static const uint64_t bounds[] = {2, 50000, 1 << 23, 10000001, UINT64_C(1) << 32};
        small = flavor % 4 == 1 ? small : small % bounds[flavor % COUNT_OF(bounds)];
        bool negate = models[type].is_signed && flavor % 8 < 4 && random_below(seed, 2);
        return (negate ? -small : small) & model_all_bits(type);
    }
    int fraction_bits = models[type].fraction_bits;
    uint64_t fraction = bits & ((UINT64_C(1) << fraction_bits) - 1);
    int reach = models[type].bias < 60 ? 6 : flavor % 4 == 3 ? 12 : 60;
    uint64_t field = models[type].bias - reach + random_below(seed, 2 * reach);
    if (flavor % 4 == 2) {
        fraction &= UINT64_MAX << random_below(seed, fraction_bits + 1);
        if (random_below(seed, 4) == 0) {
            return 0;
        }
    }
    return (bits & model_top_bit(type)) | field << fraction_bits | fraction;
}

#endif
