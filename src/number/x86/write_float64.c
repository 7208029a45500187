/* The method of shortest.h in pairs of doubles. Values are scaled to a tenth of that method's, so
 * that the integer part fits a double; the fraction is then within 2^-48 of the truth. A choice
 * that is nearer than MARGIN to going the other way is left to the portable code. The first source
 * is 16 of 17 digits, and the second is the two words of digits.h. */
#include "number/x86/digits.h"

#define MARGIN 0x1p-40

typedef struct scaled_batch {
    _Alignas(32) int32_t powers[WRITE_BATCH]; /* each value is scaled by 10^power */
    int32_t twos[WRITE_BATCH];                /* the binary exponent of its scale */
    int32_t tie_shifts[WRITE_BATCH];          /* leaves only the top bit of a tie's significand */
    double tens[WRITE_BATCH];                 /* all digits but the last: 15 or 16 */
    double last[WRITE_BATCH];
    int64_t unsure[WRITE_BATCH];
} scaled_batch;

/* The sign, the exponent and the first of the fraction of eight values. */
static inline lanes high_words_at(const uint8_t *values, size_t index) {
    return low_halves(_mm256_srli_epi64(load_lanes(values + 8 * index), 32),
                      _mm256_srli_epi64(load_lanes(values + 8 * index + 32), 32));
}

static inline lanes exponent_fields(lanes high_words) {
    return _mm256_srli_epi32(high_words, 20) & each32(0x7ff);
}

static void find_powers(const uint8_t *values, size_t count, scaled_batch *scaled) {
    for (size_t i = 0; i < count; i += WRITE_STEP) {
        lanes exponent = _mm256_sub_epi32(exponent_fields(high_words_at(values, i)), each32(1075));
        lanes power = ~log10_of_powers(exponent);
        store_lanes(scaled->powers + i, power);
        store_lanes(scaled->twos + i, _mm256_add_epi32(exponent, log2_of_powers(power)));
        store_lanes(scaled->tie_shifts + i,
                    _mm256_add_epi32(_mm256_add_epi32(exponent, power), each32(65)));
    }
}

static void find_digits(const uint8_t *values, size_t count, scaled_batch *scaled) {
    for (size_t i = 0; i < count; i += 4) {
        lanes fraction = load_lanes(values + 8 * i) & each64((UINT64_C(1) << 52) - 1);
        doubles significand = (doubles)(fraction | (lanes)each_double(0x1p52));
        double_pairs power = scaled_powers(scaled->powers + i);
        doubles twos = (doubles)_mm256_slli_epi64(widen_four(scaled->twos + i) + 1023, 52);
        doubles scale = power.high * twos;

        doubles tens = nearest_integer(significand * scale);
        doubles rest = _mm256_fmsub_pd(significand, scale, tens);
        rest = _mm256_fmadd_pd(significand, power.low * twos, rest);
        doubles carry = nearest_integer(rest);
        rest -= carry;
        doubles beyond = absolute(rest) - scale * 0.5;
        doubles ones = nearest_integer(rest * 10);
        doubles last = _mm256_blendv_pd(ones, each_double(0), beyond);

        /* A true tie has an exact product, and has been rounded to even as it should be. */
        lanes low_bits = _mm256_sllv_epi64(fraction, widen_four(scaled->tie_shifts + i));
        lanes near_tie = is_less(each_double(0.5 - MARGIN), absolute(rest * 10 - ones)) &
                         ~_mm256_cmpeq_epi64(low_bits, each64(UINT64_C(1) << 63));
        /* Below a power of two the interval is half as wide. */
        lanes too_low = is_zero64(fraction) & is_less(scale * (2.5 - MARGIN), rest * 10 - last);
        store_lanes(scaled->unsure + i,
                    is_less(absolute(beyond), each_double(MARGIN)) | near_tie | too_low);

        lanes borrows = is_less(last, each_double(0));
        carry -= (doubles)(borrows & (lanes)each_double(1));
        _mm256_store_pd(scaled->tens + i, tens + carry);
        _mm256_store_pd(scaled->last + i, last + (doubles)(borrows & (lanes)each_double(10)));
    }
}

/* Four values' digits, padded to 17. */
typedef struct seventeen {
    __m128i first_eight, next_eight, last;
    lanes was_short, is_zero;
} seventeen;

static inline seventeen split_digits(const uint8_t *values, const scaled_batch *scaled,
                                     size_t index) {
    lanes is_zero = is_zero64(_mm256_slli_epi64(load_lanes(values + 8 * index), 1));
    doubles tens = (doubles)(~is_zero & load_lanes(scaled->tens + index));
    doubles last = (doubles)(~is_zero & load_lanes(scaled->last + index));
    lanes is_short = is_less(tens, each_double(1e15));
    doubles unit = choose_doubles(is_short, each_double(1e7), each_double(1e8));
    /* A quotient's fraction is at most 1 - 1e-8, and doubles below 10^8 are 1.5e-8 apart, so the
     * division never rounds up to an integer. */
    doubles first = _mm256_floor_pd(tens / unit);
    doubles next = _mm256_fnmadd_pd(first, unit, tens);
    next = choose_doubles(is_short, _mm256_fmadd_pd(next, each_double(10), last), next);
    return (seventeen){_mm256_cvtpd_epi32(first), _mm256_cvtpd_epi32(next),
                       _mm256_cvtpd_epi32((doubles)(~is_short & (lanes)last)), is_short, is_zero};
}

void float64_digits(const uint8_t *values, size_t count, digit_batch *batch) {
    scaled_batch scaled;
    find_powers(values, count, &scaled);
    find_digits(values, count, &scaled);
    for (size_t i = 0; i < count; i += WRITE_STEP) {
        seventeen low = split_digits(values, &scaled, i);
        seventeen high = split_digits(values, &scaled, i + 4);
        division first = divide_by_10000(_mm256_set_m128i(high.first_eight, low.first_eight));
        division next = divide_by_10000(_mm256_set_m128i(high.next_eight, low.next_eight));
        lanes last = _mm256_set_m128i(high.last, low.last);
        lanes words[4] = {four_digits(first.quotient), four_digits(first.rest),
                          four_digits(next.quotient), four_digits(next.rest)};
        lanes last_place = above32(last, 0) & each32(16);
#pragma GCC unroll 4
        for (int word = 0; word < 4; word++) {
            last_place = count_up_to(last_place, words[word], 4 * word);
        }
        store_sources(batch->sources + i, as_text(words[0]), as_text(words[1]), as_text(words[2]),
                      as_text(words[3]));

        lanes not_zero = ~low_halves(low.is_zero, high.is_zero);
        lanes leading = _mm256_sub_epi32(each32(15), load_lanes(scaled.powers + i));
        leading = _mm256_add_epi32(leading, low_halves(low.was_short, high.was_short)) & not_zero;
        lanes symbols = symbols_word(last);
        lanes exponent = exponent_word(leading);
        store_sources(batch->second_sources + i, symbols, exponent, symbols, exponent);

        lanes high_words = high_words_at(values, i);
        lanes field = exponent_fields(high_words);
        lanes is_hard =
            below32(field, 1) | above32(field, 0x7fe) |
            low_halves(load_lanes(scaled.unsure + i), load_lanes(scaled.unsure + i + 4));
        store_lanes(batch->rows + i, row_of(float_pair(leading, last_place, 17),
                                            below32(high_words, 0), is_hard & not_zero));
    }
}
