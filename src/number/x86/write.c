#include "number/x86/write.h"

#include "base/checked.h"
#include "number/cast.h"
#include "number/x86/avx2.h"
#include "number/x86/write_uint8.h"

SPECIALIZED uint8_t *place_numbers(text_width width, bool fit_words, const number_batch *numbers,
                                   const digit_batch *batch, gap_writer *gaps, uint8_t *out) {
    const uint8_t *shuffles = batch->shuffles;
    const size_t count = numbers->count;
    gap_cursor cursor = gap_cursor_of(gaps);
    for (size_t i = 0; i < count; i++) {
        out =
            put_next_gap(fit_words, &cursor, place_number(width, shuffles, numbers, batch, i, out));
    }
    advance_rows(&gaps->rows, count);
    return out;
}

/* Stores are what placing waits for, so a number and a gap of one byte leave in one. A word must
 * have room for the gap. */
SPECIALIZED uint8_t *place_with_byte(text_width width, const uint8_t *shuffles, uint8_t gap,
                                     const number_batch *numbers, const digit_batch *batch,
                                     size_t index, uint8_t *out) {
    if (width == TEXT_WORD) {
        size_t size = batch->rows[index];
        store_uint(out, 8, batch->words[index] | (uint64_t)gap << 8 * size);
        return out + size + 1;
    }
    const uint8_t *row = shuffles + (size_t)width * batch->rows[index];
    size_t size = row[width - 1];
    if (width == TEXT_LONG || UNLIKELY(size == 0)) {
        out = place_number(width, shuffles, numbers, batch, index, out);
        *out = gap;
        return out + 1;
    }
    const __m128i counting = _mm_setr_epi8(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16);
    __m128i places = _mm_load_si128((const void *)row);
    __m128i is_past = _mm_cmpgt_epi8(counting, _mm_shuffle_epi8(places, _mm_set1_epi8(15)));
    __m128i text = _mm_shuffle_epi8(_mm_load_si128((const void *)batch->sources[index]), places);
    _mm_storeu_si128((void *)out, _mm_blendv_epi8(text, _mm_set1_epi8((char)gap), is_past));
    return out + size + 1;
}

/* Inside a row every gap is that byte, so the loop has nothing to count but its numbers. */
SPECIALIZED uint8_t *place_by_rows(text_width width, const number_batch *numbers,
                                   const digit_batch *batch, gap_writer *gaps, uint8_t *out) {
    const uint8_t *shuffles = batch->shuffles;
    const size_t count = numbers->count;
    gap_cursor cursor = gap_cursor_of(gaps);
    for (size_t i = 0; i < count;) {
        const size_t stop = i + (size_t)least(count - i, cursor.counter.numbers_left - 1);
        cursor.counter.numbers_left -= stop - i;
#pragma GCC unroll 4
        for (; i < stop; i++) {
            out = place_with_byte(width, shuffles, (uint8_t)cursor.between, numbers, batch, i, out);
        }
        if (i < count) {
            out = put_next_gap(true, &cursor,
                               place_number(width, shuffles, numbers, batch, i++, out));
        }
    }
    advance_rows(&gaps->rows, count);
    return out;
}

static bool has_full_words(const digit_batch *batch, size_t count) {
    lanes sizes = each32(0);
    for (size_t i = 0; i < count; i += WRITE_STEP) {
        sizes |= load_lanes(batch->rows + i);
    }
    return !_mm256_testz_si256(sizes, each32(8));
}

SPECIALIZED uint8_t *place_with_gaps(text_width width, const number_batch *numbers,
                                     const digit_batch *batch, gap_writer *gaps, uint8_t *out) {
    if (has_long_rows(gaps) && (width != TEXT_WORD || !has_full_words(batch, numbers->count))) {
        return place_by_rows(width, numbers, batch, gaps, out);
    }
    return gaps->fit_words ? place_numbers(width, true, numbers, batch, gaps, out)
                           : place_numbers(width, false, numbers, batch, gaps, out);
}

static void make_digits(const write_steps *steps, const number_batch *numbers, digit_batch *batch) {
    if (numbers->type == NUMBER_FLOAT64) {
        steps->float64_digits(numbers->values, numbers->count, batch);
    } else if (numbers->type == NUMBER_FLOAT32) {
        steps->float32_digits(numbers->values, numbers->count, batch);
    } else if (type_traits[numbers->type].is_float) {
        uint8_t widened[4 * WRITE_BATCH];
        number_status status = NUMBER_OK;
        number_cast(numbers->type, numbers->values, numbers->count, NUMBER_FLOAT32, widened,
                    &status);
        steps->float32_digits(widened, numbers->count, batch);
    } else {
        steps->integer_digits(numbers->type, numbers->values, numbers->count, batch);
    }
}

uint8_t *place_each(const number_batch *numbers, const digit_batch *batch, gap_writer *gaps,
                    uint8_t *out) {
    switch (batch->width) {
    case TEXT_WORD:
        return place_with_gaps(TEXT_WORD, numbers, batch, gaps, out);
    case TEXT_SHORT:
        return place_with_gaps(TEXT_SHORT, numbers, batch, gaps, out);
    default:
        return place_with_gaps(TEXT_LONG, numbers, batch, gaps, out);
    }
}

size_t write_batches(const write_steps *steps, number_batch all, gap_writer *gaps, uint8_t **out) {
    const size_t count = all.count - all.count % steps->multiple;
    for (size_t done = 0; done < count; done += WRITE_BATCH) {
        number_batch numbers = {all.type, all.style, all.values + done * type_traits[all.type].size,
                                least(count - done, WRITE_BATCH)};
        digit_batch batch;
        make_digits(steps, &numbers, &batch);
        *out = steps->place(&numbers, &batch, gaps, *out);
    }
    return count;
}

size_t avx2_write_rows(number_type type, non_finite_style style, const uint8_t *values,
                       size_t count, gap_writer *gaps, uint8_t **out) {
    static const write_steps steps = {WRITE_STEP, integer_digits, float32_digits, float64_digits,
                                      place_each};
    const number_traits *traits = &type_traits[type];
    if (type == NUMBER_UINT8) {
        return write_uint8(values, count, gaps, out);
    }
    if (traits->size == 1 && !traits->is_float) {
        return 0; /* the portable code's table is faster */
    }
    return write_batches(&steps, (number_batch){type, style, values, count}, gaps, out);
}
