/* Bit-level helpers that the number code shares. */
#ifndef NUMBER_BITS_H
#define NUMBER_BITS_H

#include "base/span.h"
#include "base/words.h"

/* For a function that is only fast once its type or format argument is a constant. */
#define SPECIALIZED static inline __attribute__((always_inline))

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

typedef struct uint128 {
    uint64_t high, low;
} uint128;

static inline uint128 multiply_wide(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
    __uint128_t product = (__uint128_t)a * b;
    return (uint128){(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t first = (a >> 32) * (uint32_t)b + ((uint64_t)(uint32_t)a * (uint32_t)b >> 32);
    uint64_t second = (uint32_t)a * (b >> 32) + (uint32_t)first;
    return (uint128){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
#endif
}

static inline uint64_t bits_of_double(double value) {
    return load_uint(&value, sizeof value);
}

static inline uint32_t bits_of_float(float value) {
    return (uint32_t)load_uint(&value, sizeof value);
}

static inline double double_of_bits(uint64_t bits) {
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float float_of_bits(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Asks for memory that a scan will reach soon. The processor foresees that neither across pages,
 * nor while a batch is computed. The place need not exist. */
static inline void fetch_ahead(const uint8_t *at) {
    __builtin_prefetch(
        (const void *)((uintptr_t)at + 8192)); /* NOLINT(performance-no-int-to-ptr) */
}

#endif
