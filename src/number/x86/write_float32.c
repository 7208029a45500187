/* The method of shortest.h in double lanes. A scaled value is below 2^28 and within 2^-23 of the
 * truth, so a choice that is nearer than MARGIN to going the other way is left to the portable
 * code. The source is the last eight of nine digits, then the two words of digits.h. */
#include "number/x86/digits.h"

#define MARGIN 0x1p-20

typedef struct choice {
    __m128i digits;
    lanes unsure;
} choice;

/* `scale` is the distance between floats after scaling, from 1 to 10. */
static inline choice choose_digits(__m128i significands, doubles scale) {
    doubles significand = _mm256_cvtepi32_pd(significands);
    doubles scaled = significand * scale;
    doubles reach = scale * 0.5;
    doubles tens = nearest_integer(scaled * 0.1) * 10;
    doubles beyond = absolute(scaled - tens) - reach;
    doubles ones = nearest_integer(scaled);
    doubles digits = _mm256_blendv_pd(ones, tens, beyond);

    /* A true tie has an exact product, and has been rounded to even as it should be. */
    doubles off = absolute(_mm256_fmsub_pd(significand, scale, ones));
    lanes near_tie = is_less(each_double(0.5 - MARGIN), off) &
                     (lanes)_mm256_cmp_pd(off, each_double(0.5), _CMP_NEQ_OQ);
    /* Below a power of two the interval is half as wide. */
    lanes too_low = is_less(significand, each_double(0x1p23 + 1)) &
                    is_less(reach * (0.5 - MARGIN), scaled - digits);
    return (choice){_mm256_cvtpd_epi32(digits),
                    is_less(absolute(beyond), each_double(MARGIN)) | near_tie | too_low};
}

typedef struct scaled_batch {
    _Alignas(32) int32_t powers[WRITE_BATCH]; /* each value is scaled by 10^power */
    int32_t twos[WRITE_BATCH];                /* the binary exponent of its scale */
    int32_t digits[WRITE_BATCH];
    int32_t unsure[WRITE_BATCH];
} scaled_batch;

static inline lanes magnitudes_at(const uint8_t *values, size_t index) {
    return load_lanes(values + 4 * index) & each32(INT32_MAX);
}

static void find_powers(const uint8_t *values, size_t count, scaled_batch *scaled) {
    for (size_t i = 0; i < count; i += WRITE_STEP) {
        lanes field = _mm256_srli_epi32(magnitudes_at(values, i), 23);
        lanes exponent = _mm256_sub_epi32(field, each32(127 + 23));
        lanes power = _mm256_sub_epi32(each32(0), log10_of_powers(exponent));
        store_lanes(scaled->powers + i, power);
        store_lanes(scaled->twos + i, _mm256_add_epi32(exponent, log2_of_powers(power)));
    }
}

static inline doubles scales_at(const scaled_batch *scaled, size_t index) {
    lanes twos = widen_four(scaled->twos + index);
    return (doubles)((lanes)scaled_powers(scaled->powers + index).high +
                     _mm256_slli_epi64(twos, 52));
}

static void find_digits(const uint8_t *values, size_t count, scaled_batch *scaled) {
    for (size_t i = 0; i < count; i += WRITE_STEP) {
        lanes significands = (magnitudes_at(values, i) & each32(0x7fffff)) | each32(0x800000);
        choice low = choose_digits(_mm256_castsi256_si128(significands), scales_at(scaled, i));
        choice high =
            choose_digits(_mm256_extracti128_si256(significands, 1), scales_at(scaled, i + 4));
        store_lanes(scaled->digits + i, _mm256_set_m128i(high.digits, low.digits));
        store_lanes(scaled->unsure + i, low_halves(low.unsure, high.unsure));
    }
}

/* Of 7 to 9 digits, makes 9. */
static inline lanes pad_digits(lanes digits, lanes *leading) {
    lanes below_nine = below32(digits, 100000000);
    lanes below_eight = below32(digits, 10000000);
    *leading = _mm256_add_epi32(*leading, _mm256_add_epi32(below_nine, below_eight));
    lanes factor = _mm256_add_epi32(below_nine & each32(9), below_eight & each32(90));
    return _mm256_mullo_epi32(digits, _mm256_add_epi32(factor, each32(1)));
}

void float32_digits(const uint8_t *values, size_t count, digit_batch *batch) {
    scaled_batch scaled;
    find_powers(values, count, &scaled);
    find_digits(values, count, &scaled);
    for (size_t i = 0; i < count; i += WRITE_STEP) {
        lanes magnitude = magnitudes_at(values, i);
        lanes not_zero = above32(magnitude, 0);
        lanes is_hard = load_lanes(scaled.unsure + i) | below32(magnitude, 0x800000) |
                        above32(magnitude, 0x7f7fffff) |
                        _mm256_cmpeq_epi32(magnitude, each32(FLOAT32_DOUBLY_ROUNDED));
        lanes leading = _mm256_sub_epi32(each32(8), load_lanes(scaled.powers + i));
        lanes digits = pad_digits(load_lanes(scaled.digits + i), &leading) & not_zero;
        leading &= not_zero;

        division lower = divide_by_10000(digits);
        division upper = divide_by_10000(lower.quotient);
        lanes middle = four_digits(upper.rest);
        lanes last = four_digits(lower.rest);
        lanes last_place = count_up_to(count_up_to(each32(0), middle, 1), last, 5);
        store_sources(batch->sources + i, as_text(middle), as_text(last),
                      symbols_word(upper.quotient), exponent_word(leading));
        store_lanes(batch->rows + i,
                    row_of(float_pair(leading, last_place, 9),
                           below32(load_lanes(values + 4 * i), 0), is_hard & not_zero));
    }
}
