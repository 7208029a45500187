/* Short names for the vector operations that the kernels share. A mask has all bits of a lane set
 * or none. The operators & | ^ ~ work on any lanes; + and - on `lanes` work on four of 64 bits.
 *
 * The kernels make many short passes over a batch. In one long pass each step would wait for the
 * one before, and the processor cannot look far enough ahead to find other work. */
#ifndef NUMBER_X86_LANES_H
#define NUMBER_X86_LANES_H

#include <immintrin.h>

#include "number/powers.h"

typedef __m256i lanes;
typedef __m256d doubles;

static inline lanes load_lanes(const void *at) {
    return _mm256_loadu_si256(at);
}

static inline void store_lanes(void *at, lanes value) {
    _mm256_storeu_si256(at, value);
}

static inline lanes each8(uint8_t value) {
    return _mm256_set1_epi8((char)value);
}

static inline lanes each32(int32_t value) {
    return _mm256_set1_epi32(value);
}

static inline lanes each64(uint64_t value) {
    return _mm256_set1_epi64x((int64_t)value);
}

static inline doubles each_double(double value) {
    return _mm256_set1_pd(value);
}

/* Hides a constant from the compiler, which would turn a multiplication into more and slower steps.
 */
static inline lanes opaque(lanes value) {
    __asm__("" : "+x"(value));
    return value;
}

static inline lanes bytes_are(lanes bytes, uint8_t value) {
    return _mm256_cmpeq_epi8(bytes, each8(value));
}

/* A bit for each byte of a mask. */
static inline uint32_t byte_bits(lanes mask) {
    return (uint32_t)_mm256_movemask_epi8(mask);
}

/* A bit for each byte of two masks. */
static inline uint64_t block_bits(lanes first, lanes second) {
    return byte_bits(first) | (uint64_t)byte_bits(second) << 32;
}

static inline bool any_set(lanes value) {
    return !_mm256_testz_si256(value, value);
}

static inline lanes in_both_halves(const uint8_t bytes[16]) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)bytes));
}

/* Looks up each byte's low half in a table; a byte above 0x7f gives 0. */
static inline lanes look_up(const uint8_t table[16], lanes bytes) {
    return _mm256_shuffle_epi8(in_both_halves(table), bytes);
}

static inline lanes shuffle_halves(lanes bytes, const uint8_t order[16]) {
    return _mm256_shuffle_epi8(bytes, in_both_halves(order));
}

/* Four words, sign-extended to 64 bits. */
static inline lanes widen_four(const int32_t *words) {
    return _mm256_cvtepi32_epi64(_mm_loadu_si128((const void *)words));
}

/* Two's complement, in 64-bit lanes. */
static inline lanes negate_where(lanes mask, lanes values) {
    return _mm256_sub_epi64(values ^ mask, mask);
}

static inline lanes is_zero64(lanes value) {
    return _mm256_cmpeq_epi64(value, _mm256_setzero_si256());
}

/* Signed. */
static inline lanes above64(lanes value, int64_t bound) {
    return _mm256_cmpgt_epi64(value, each64((uint64_t)bound));
}

static inline lanes below64(lanes value, int64_t bound) {
    return _mm256_cmpgt_epi64(each64((uint64_t)bound), value);
}

static inline lanes above32(lanes value, int32_t bound) {
    return _mm256_cmpgt_epi32(value, each32(bound));
}

static inline lanes below32(lanes value, int32_t bound) {
    return _mm256_cmpgt_epi32(each32(bound), value);
}

static inline lanes low_byte_is(lanes words, uint8_t byte) {
    return _mm256_cmpeq_epi32(words & each32(0xff), each32(byte));
}

static inline doubles half_as_doubles(lanes words, bool upper) {
    return _mm256_cvtepi32_pd(upper ? _mm256_extracti128_si256(words, 1)
                                    : _mm256_castsi256_si128(words));
}

static inline lanes is_less(doubles a, doubles b) {
    return (lanes)_mm256_cmp_pd(a, b, _CMP_LT_OQ);
}

static inline doubles choose_doubles(lanes mask, doubles yes, doubles no) {
    return _mm256_blendv_pd(no, yes, (doubles)mask);
}

static inline doubles absolute(doubles value) {
    return (doubles)((lanes)value & each64(INT64_MAX));
}

static inline doubles nearest_integer(doubles value) {
    return _mm256_round_pd(value, _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC);
}

/* The place of the highest bit of words below 2^31, or -127 for 0. It is found as a float's
 * exponent, so it is one too high if that bit starts a run of 24. */
static inline lanes highest_bit(lanes words) {
    return _mm256_sub_epi32(_mm256_srli_epi32((lanes)_mm256_cvtepi32_ps(words), 23), each32(127));
}

/* The bits of all four 64-bit lanes. */
static inline uint64_t merge_lanes(lanes value) {
    return (uint64_t)(value[0] | value[1] | value[2] | value[3]);
}

/* The low halves of eight 64-bit lanes. */
static inline lanes low_halves(lanes first, lanes second) {
    lanes mixed = (lanes)_mm256_shuffle_ps((__m256)first, (__m256)second, 0x88);
    return _mm256_permute4x64_epi64(mixed, 0xd8);
}

/* Stores the low `size` bytes, 1, 2 or 4, of eight words. */
SPECIALIZED void store_narrowed(size_t size, lanes words, uint8_t *out) {
    if (size == 4) {
        store_lanes(out, words);
        return;
    }
    words &= each32(size == 2 ? 0xffff : 0xff);
    __m128i halves =
        _mm_packus_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    if (size == 2) {
        _mm_storeu_si128((void *)out, halves);
    } else {
        _mm_storel_epi64((void *)out, _mm_packus_epi16(halves, halves));
    }
}

/* A number as the sum of two doubles. */
typedef struct double_pairs {
    doubles high, low;
} double_pairs;

/* The first 105 bits of four powers of ten, scaled to lie from 1 to 2. Plain loads are faster than
 * a gather on most processors. */
static inline double_pairs scaled_powers(const int32_t exponents[4]) {
    const uint128 *table = power_table - POWER_LOWEST;
    lanes even =
        _mm256_loadu2_m128i((const void *)&table[exponents[2]], (const void *)&table[exponents[0]]);
    lanes odd =
        _mm256_loadu2_m128i((const void *)&table[exponents[3]], (const void *)&table[exponents[1]]);
    lanes high = _mm256_unpacklo_epi64(even, odd);
    lanes low = _mm256_unpackhi_epi64(even, odd);
    lanes rest = _mm256_srli_epi64(_mm256_slli_epi64(high, 53) | _mm256_srli_epi64(low, 11), 12);
    const doubles unit = each_double(0x1p-52);
    return (double_pairs){(doubles)(_mm256_srli_epi64(high, 11) | (lanes)each_double(1)),
                          (doubles)(rest | (lanes)unit) - unit};
}

/* log2_of_power_of_ten, in 32-bit lanes. */
static inline lanes log2_of_powers(lanes exponents) {
    return _mm256_srai_epi32(_mm256_mullo_epi32(exponents, each32(LOG2_OF_10_Q19)), 19);
}

/* log10_of_power_of_two, in 32-bit lanes. */
static inline lanes log10_of_powers(lanes exponents) {
    return _mm256_srai_epi32(_mm256_mullo_epi32(exponents, each32(LOG10_OF_2_Q22)), 22);
}

#endif
