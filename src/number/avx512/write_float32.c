/* The method of shortest.h in pairs of floats. Values are scaled to a tenth of that method's, so
 * that the integer part fits a float; the fraction is then within 2^-22 of the truth. A choice that
 * is nearer than MARGIN to going the other way is left to the portable code. */
#include "number/avx512/digits.h"

#define MARGIN 0x1p-21F

enum { LOWEST_POWER = -32, POWERS = 80 };

/* A power of ten may overflow a float, so its twos go into the value. These are the powers of five,
 * and what each float of those lacks. */
static const _Alignas(64) float fives[2][POWERS] = {
#include "number/avx512/fives.inc"
};

/* What lies between the passes. */
typedef struct scaled_batch {
    wide_words powers[WIDE_STEPS];            /* each value is scaled by 10^power */
    __m512 doubled[WIDE_STEPS];               /* by 2^power */
    __m512 high[WIDE_STEPS], low[WIDE_STEPS]; /* 5^power */
    wide_words tens[WIDE_STEPS];              /* all digits but the last */
    __m512 rest[WIDE_STEPS];                  /* what those are short of the scaled value */
    wide_words digits[WIDE_STEPS];
    wide_words leading[WIDE_STEPS]; /* the power of ten of the first digit */
    wide_words groups[2][WIDE_STEPS];
    __mmask16 is_sure[WIDE_STEPS];
} scaled_batch;

static inline wide_words magnitudes_at(const uint8_t *values, size_t step) {
    return load_words(values + 64 * step) & INT32_MAX;
}

static inline __m512 look_up_32(const float *table, wide_words index) {
    return _mm512_permutex2var_ps(_mm512_load_ps(table), (wide)index, _mm512_load_ps(table + 16));
}

/* The powers from 0 to 31 serve all values from 10^-25 to 10^7. */
static inline __m512 look_up_fives(const float *table, wide_words power, __mmask16 is_usual) {
    __m512 found = look_up_32(table - LOWEST_POWER, power);
    if (UNLIKELY(is_usual != UINT16_MAX)) {
        __m512 others =
            _mm512_mask_permutexvar_ps(look_up_32(table, power), words_within(power, 32, 47),
                                       (wide)power, _mm512_load_ps(table + 64));
        found = _mm512_mask_mov_ps(others, is_usual, found);
    }
    return found;
}

static void scale_values(const uint8_t *values, size_t steps, scaled_batch *scaled) {
    for (size_t i = 0; i < steps; i++) {
        wide_words magnitude = magnitudes_at(values, i);
        wide_words power = ~log10_of_twos((magnitude >> 23) - (127 + 23));
        scaled->powers[i] = power;
        scaled->doubled[i] =
            (__m512)_mm512_add_epi32((wide)magnitude, _mm512_slli_epi32((wide)power, 23));
        __mmask16 is_usual = words_within(power, 0, 31) | words_below(magnitude, 1);
        scaled->high[i] = look_up_fives(fives[0], power, is_usual);
        scaled->low[i] = look_up_fives(fives[1], power, is_usual);
    }
    for (size_t i = 0; i < steps; i++) {
        fetch_ahead(values + 64 * i);
        __m512 value = scaled->doubled[i];
        __m512 tens = _mm512_roundscale_ps(value * scaled->high[i], NEAREST);
        __m512 rest =
            _mm512_fmadd_ps(value, scaled->low[i], _mm512_fmsub_ps(value, scaled->high[i], tens));
        scaled->tens[i] =
            (wide_words)_mm512_cvtps_epi32(tens) + (wide_words)_mm512_cvtps_epi32(rest);
        scaled->rest[i] = _mm512_reduce_ps(rest, NEAREST);
    }
}

static inline __mmask16 has_size(__m512 values, float size) {
    return _mm512_cmp_ps_mask(_mm512_abs_ps(values), _mm512_set1_ps(size), _CMP_EQ_OQ);
}

static void choose_digits(size_t steps, scaled_batch *scaled) {
    for (size_t i = 0; i < steps; i++) {
        __m512 value = scaled->doubled[i];
        __m512 half_gap = (__m512)(((wide_words)value & 0x7f800000) - (24 << 23));
        __m512 beyond = _mm512_fnmadd_ps(half_gap, scaled->high[i], _mm512_abs_ps(scaled->rest[i]));
        /* Kept to 15 bits of fraction, so that a true tie is one again, and is rounded to even. */
        __m512 ones = _mm512_roundscale_ps(scaled->rest[i] * 10, 15 << 4 | NEAREST);
        wide last = _mm512_maskz_cvtps_epi32(
            _mm512_cmp_ps_mask(beyond, _mm512_setzero_ps(), _CMP_GE_OQ), ones);
        scaled->digits[i] = scaled->tens[i] * 10 + (wide_words)last;

        /* Fives are odd, so the twos alone tell a true tie. */
        __mmask16 only_near_tie =
            _kandn_mask16(has_size(_mm512_reduce_ps(value, 1 << 4 | NEAREST), 0.25F),
                          has_size(_mm512_reduce_ps(ones, NEAREST), 0.5F));
        scaled->is_sure[i] =
            _kandn_mask16(only_near_tie, _mm512_cmp_ps_mask(_mm512_abs_ps(beyond),
                                                            _mm512_set1_ps(MARGIN), _CMP_GE_OQ));
    }
}

/* Pads 7 to 9 digits to 9, and cuts them into groups. `digits` keeps the first. */
static void group_digits(const uint8_t *values, size_t steps, scaled_batch *scaled) {
    for (size_t i = 0; i < steps; i++) {
        __mmask16 not_zero = _mm512_test_epi32_mask(load_wide(values + 64 * i), wide32(INT32_MAX));
        wide_words digits = keep_words(not_zero, scaled->digits[i]);
        wide_words leading = 7 - scaled->powers[i];
#pragma GCC unroll 2
        for (int turn = 0; turn < 2; turn++) {
            __mmask16 is_short = words_below(digits, 100000000);
            digits = (wide_words)_mm512_mask_mullo_epi32((wide)digits, is_short, (wide)digits,
                                                         wide32(10));
            leading = pick_words(is_short, leading - 1, leading);
        }
        scaled->digits[i] = digits;
        scaled->leading[i] = keep_words(not_zero, leading);
    }
    for (size_t i = 0; i < steps; i++) {
        wide_words five = over_10000(scaled->digits[i]);
        /* 2^25 / 625, rounded up */
        wide_words first = (wide_words)_mm512_mulhi_epu16((wide)(five >> 4), wide32(53688)) >> 9;
        scaled->groups[0][i] = rest_of_10000(five, first);
        scaled->groups[1][i] = rest_of_10000(scaled->digits[i], five);
        scaled->digits[i] = first;
    }
    for (size_t i = 0; i < steps; i++) {
        scaled->groups[0][i] = digits_of(scaled->groups[0][i]);
        scaled->groups[1][i] = digits_of(scaled->groups[1][i]);
    }
}

/* The opposite of find_special in the AVX2 kernel. */
static inline __mmask16 find_ordinary(wide_words magnitude) {
    __mmask16 is_even_sided = _mm512_test_epi32_mask((wide)magnitude, wide32(0x7fffff)) |
                              words_within(magnitude, (127 - 12) << 23, (127 + 24) << 23);
    return _mm512_mask_cmpneq_epi32_mask(is_even_sided &
                                             words_within(magnitude, 0x800000, 0x7f7fffff),
                                         (wide)magnitude, wide32(FLOAT32_DOUBLY_ROUNDED));
}

void wide_float32_digits(const uint8_t *values, size_t count, digit_batch *batch) {
    const size_t steps = count / WIDE_STEP;
    batch->shuffles = (const uint8_t *)float32_shuffles;
    batch->width = TEXT_SHORT;
    scaled_batch scaled;
    scale_values(values, steps, &scaled);
    choose_digits(steps, &scaled);
    group_digits(values, steps, &scaled);
    for (size_t i = 0; i < steps; i++) {
        wide_words magnitude = magnitudes_at(values, i);
        wide_words last_bit =
            raise_bit(raise_bit((wide_words){0}, scaled.groups[0][i], 1), scaled.groups[1][i], 5);
        wide_words row = float_row(scaled.leading[i], last_bit >> 3, 9,
                                   words_below(load_words(values + 64 * i), 0));
        __mmask16 is_easy =
            (scaled.is_sure[i] & find_ordinary(magnitude)) | words_below(magnitude, 1);
        store_words(batch->rows + WIDE_STEP * i, keep_words(is_easy, row));
    }
    for (size_t i = 0; i < steps; i++) {
        put_sources(batch->sources + WIDE_STEP * i, scaled.groups[0][i] | TEXT_OF_DIGITS,
                    scaled.groups[1][i] | TEXT_OF_DIGITS, with_symbols(scaled.digits[i]),
                    exponent_text(scaled.leading[i]));
    }
}
