/* Lets the AVX-512 kernels run on a machine with AVX2 alone: SIMDe, and the instructions that it
 * lacks, a lane at a time. `make test-avx512` includes it before each of their files. */
#ifndef TESTS_SWEEP_AVX512_MODEL_H
#define TESTS_SWEEP_AVX512_MODEL_H

#include <immintrin.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

/* The kernels only use it to hide a constant in a register. */
#define __asm__(...)

#define VECTOR(type, bytes) type __attribute__((vector_size(bytes)))
#define LANE(type, vector) (((VECTOR(type, sizeof(vector)))(vector))[lane])
#define BIT(mask) ((uint64_t)(mask) >> lane & 1)

/* The vector that has `value`, which may use `lane`, in each lane. */
#define EACH(result, type, value)                                                                  \
    ({                                                                                             \
        VECTOR(type, sizeof(result)) each = {0};                                                   \
        for (size_t lane = 0; lane < sizeof each / sizeof(type); lane++) {                         \
            each[lane] = (type)(value);                                                            \
        }                                                                                          \
        (result) each;                                                                             \
    })

static inline __m512i model_compress(uint64_t kept, __m512i bytes) {
    VECTOR(uint8_t, 64) packed = {0};
    for (size_t lane = 0, count = 0; lane < 64; lane++) {
        if (BIT(kept)) {
            packed[count++] = LANE(uint8_t, bytes);
        }
    }
    return (__m512i)packed;
}

/* SIMDe's own also write the lanes that are masked out. */
static inline void model_store(void *at, uint16_t kept, const void *sixteen, size_t size) {
    for (size_t lane = 0; lane < 16; lane++) {
        if (BIT(kept)) {
            memcpy((char *)at + lane * size, (const char *)sixteen + lane * size, size);
        }
    }
}

/* a * b + c, rounded down, for a `c` so near the result that their difference is exact. */
static inline double model_fma_down(double a, double b, double c, int rounding) {
    if (rounding != (_MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC)) {
        __builtin_trap();
    }
    double nearest = fma(a, b, c);
    return fma(a, b, c - nearest) < 0 ? nextafter(nearest, -INFINITY) : nearest;
}

/* `control` has the bits of fraction to keep above the way to round. */
static inline double model_round(double value, int control) {
    if ((control & 7) != _MM_FROUND_TO_NEAREST_INT) {
        __builtin_trap();
    }
    double scale = 1 << (control >> 4);
    return __builtin_roundeven(value * scale) / scale;
}

static inline __m512i model_shuffle(__m512i words, int places) {
    VECTOR(uint32_t, 64) from = (VECTOR(uint32_t, 64))words;
    return EACH(__m512i, uint32_t, from[(lane & 12) + (places >> 2 * (lane & 3) & 3)]);
}

/* Some of these are macros of the compiler's or of SIMDe's. */
#undef _kandn_mask16
#undef _mm256_mask_storeu_epi16
#undef _mm512_cmplt_epi32_mask
#undef _mm512_cmplt_epu64_mask
#undef _mm512_cmpneq_epi64_mask
#undef _mm512_fmadd_round_pd
#undef _mm512_mask_cmp_pd_mask
#undef _mm512_mask_shuffle_epi32
#undef _mm512_mask_storeu_epi32
#undef _mm512_reduce_ps
#undef _mm512_roundscale_pd
#undef _mm512_roundscale_ps
#undef _mm512_shldi_epi64

#define _kandn_mask16(a, b) ((__mmask16)(~(a) & (b)))
#define _mm_cmpeq_epi8_mask(a, b) ((__mmask16)_mm_movemask_epi8(_mm_cmpeq_epi8(a, b)))
#define _mm512_cmplt_epi32_mask(a, b) _mm512_cmpgt_epi32_mask(b, a)
#define _mm512_cmplt_epu64_mask(a, b) ((__mmask8)~_mm512_cmpge_epu64_mask(a, b))
#define _mm512_cmpneq_epi64_mask(a, b) ((__mmask8)~_mm512_cmpeq_epi64_mask(a, b))
#define _mm512_mask_cmp_pd_mask(k, a, b, how) ((__mmask8)((k)&_mm512_cmp_pd_mask(a, b, how)))
#define _mm512_mask_cmplt_epu8_mask(k, a, b) ((k)&_mm512_cmplt_epu8_mask(a, b))
#define _mm512_mask_cmpneq_epi32_mask(k, a, b) ((__mmask16)((k) & ~_mm512_cmpeq_epi32_mask(a, b)))

#define _mm512_cvtepi32_epi8(a) EACH(__m128i, uint8_t, LANE(uint32_t, a))
#define _mm512_cvtepi32_epi16(a) EACH(__m256i, uint16_t, LANE(uint32_t, a))
#define _mm512_cvtepi32_epi64(a) EACH(__m512i, int64_t, LANE(int32_t, a))
#define _mm512_cvtepi64_pd(a) EACH(__m512d, double, LANE(int64_t, a))
#define _mm512_cvtepu8_epi32(a) EACH(__m512i, uint32_t, LANE(uint8_t, a))
#define _mm512_cvtepu32_epi64(a) EACH(__m512i, uint64_t, LANE(uint32_t, a))
#define _mm512_cvtusepi64_epi32(a)                                                                 \
    EACH(__m256i, uint32_t, LANE(uint64_t, a) > UINT32_MAX ? UINT32_MAX : LANE(uint64_t, a))
#define _mm512_maskz_cvtps_epi32(k, a) _mm512_maskz_mov_epi32(k, _mm512_cvtps_epi32(a))

#define _mm512_lzcnt_epi32(a)                                                                      \
    EACH(__m512i, uint32_t, LANE(uint32_t, a) ? __builtin_clz(LANE(uint32_t, a)) : 32)
#define _mm512_lzcnt_epi64(a)                                                                      \
    EACH(__m512i, uint64_t, LANE(uint64_t, a) ? __builtin_clzll(LANE(uint64_t, a)) : 64)
#define _mm512_mulhi_epu16(a, b)                                                                   \
    EACH(__m512i, uint16_t, (uint32_t)LANE(uint16_t, a) * LANE(uint16_t, b) >> 16)
#define _mm512_maskz_sub_epi16(k, a, b) _mm512_maskz_mov_epi16(k, _mm512_sub_epi16(a, b))
#define _mm512_shldi_epi64(a, b, bits)                                                             \
    (_mm512_slli_epi64(a, bits) | _mm512_srli_epi64(b, 64 - (bits)))

#define _mm512_mask_shuffle_epi32(rest, k, a, places)                                              \
    _mm512_mask_mov_epi32(rest, k, model_shuffle(a, places))
#define _mm512_maskz_compress_epi8 model_compress
#define _mm_mask_storeu_epi8(at, k, a) model_store(at, k, (__m128i[]){a}, 1)
#define _mm256_mask_storeu_epi16(at, k, a) model_store(at, k, (__m256i[]){a}, 2)
#define _mm512_mask_storeu_epi32(at, k, a) model_store(at, k, (__m512i[]){a}, 4)

#define _mm512_mask_fmadd_pd(a, k, b, c) _mm512_mask_mov_pd(a, k, _mm512_fmadd_pd(a, b, c))
#define _mm512_fmadd_round_pd(a, b, c, how)                                                        \
    EACH(__m512d, double, model_fma_down((a)[lane], (b)[lane], (c)[lane], how))
#define _mm512_roundscale_pd(a, how) EACH(__m512d, double, model_round((a)[lane], how))
#define _mm512_roundscale_ps(a, how) EACH(__m512, float, model_round((a)[lane], how))
#define _mm512_reduce_ps(a, how)                                                                   \
    EACH(__m512, float, isinf((a)[lane]) ? 0 : (a)[lane] - model_round((a)[lane], how))

#endif
