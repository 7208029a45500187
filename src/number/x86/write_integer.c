/* An integer's source is twelve digits, the last first, and a minus. Magnitudes beyond 32 bits are
 * left to the portable code. */
#include "number/x86/digits.h"

typedef struct integers {
    lanes magnitude, negative, is_hard;
} integers;

SPECIALIZED integers load_wide(bool is_signed, const uint8_t *values) {
    lanes wide[2], negative[2], fits[2];
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        wide[i] = load_lanes(values + 32 * i);
        negative[i] = is_signed ? below64(wide[i], 0) : each64(0);
        wide[i] = negate_where(negative[i], wide[i]);
        fits[i] = is_zero64(_mm256_srli_epi64(wide[i], 32));
    }
    return (integers){low_halves(wide[0], wide[1]), low_halves(negative[0], negative[1]),
                      ~low_halves(fits[0], fits[1])};
}

SPECIALIZED integers load_integers(size_t size, bool is_signed, const uint8_t *values) {
    if (size == 8) {
        return load_wide(is_signed, values);
    }
    lanes words;
    if (size == 1) {
        __m128i bytes = _mm_loadl_epi64((const void *)values);
        words = is_signed ? _mm256_cvtepi8_epi32(bytes) : _mm256_cvtepu8_epi32(bytes);
    } else if (size == 2) {
        __m128i halves = _mm_loadu_si128((const void *)values);
        words = is_signed ? _mm256_cvtepi16_epi32(halves) : _mm256_cvtepu16_epi32(halves);
    } else {
        words = load_lanes(values);
    }
    return is_signed ? (integers){_mm256_abs_epi32(words), below32(words, 0), each32(0)}
                     : (integers){words, each32(0), each32(0)};
}

static inline lanes four_digits_reversed(lanes numbers) {
    static const uint8_t order[16] = {3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12};
    return shuffle_halves(four_digits(numbers), order);
}

SPECIALIZED void make_digits(size_t size, bool is_signed, const uint8_t *values, size_t count,
                             digit_batch *batch) {
    for (size_t i = 0; i < count; i += WRITE_STEP) {
        integers numbers = load_integers(size, is_signed, values + i * size);
        division lower = {each32(0), numbers.magnitude};
        lanes middle = each32(0);
        lanes top = each32(0);
        lanes last_place = each32(0);
        if (size > 1) {
            lower = divide_by_10000(numbers.magnitude);
            division upper = {each32(0), lower.quotient};
            if (size > 2 && any_set(above32(lower.quotient, 9999))) {
                upper = divide_by_10000(lower.quotient);
                top = four_digits_reversed(upper.quotient);
                last_place = raise_place(last_place, top, 8);
            }
            middle = four_digits_reversed(upper.rest);
            last_place = raise_place(last_place, middle, 4);
        }
        lanes bottom = four_digits_reversed(lower.rest);
        last_place = raise_place(last_place, bottom, 0);
        store_sources(batch->sources + i, as_text(bottom), as_text(middle), as_text(top),
                      each32('-'));
        store_lanes(batch->rows + i, row_of(last_place, numbers.negative, numbers.is_hard));
    }
}

void integer_digits(number_type type, const uint8_t *values, size_t count, digit_batch *batch) {
    bool is_signed = type_traits[type].is_signed;
    switch (type_traits[type].size) {
    case 1:
        make_digits(1, is_signed, values, count, batch);
        break;
    case 2:
        make_digits(2, is_signed, values, count, batch);
        break;
    case 4:
        make_digits(4, is_signed, values, count, batch);
        break;
    default:
        make_digits(8, is_signed, values, count, batch);
    }
}
