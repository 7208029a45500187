/* The second step of digits.h: shuffling each number into place, with its gap. */
#include "base/checked.h"
#include "number/cast.h"
#include "number/print.h"
#include "number/x86/avx2.h"
#include "number/x86/digits.h"
#include "number/x86/write_uint8.h"

typedef struct piece {
    number_type type;
    non_finite_style style;
    const uint8_t *values;
    size_t count;
} piece;

/* Returns the length of the text. */
SPECIALIZED size_t shuffle_number(text_width width, const uint8_t *shuffles,
                                  const digit_batch *batch, size_t index, uint8_t *out) {
    if (width == TEXT_WORD) {
        store_uint(out, 8, batch->words[index]);
        return batch->rows[index];
    }
    const uint8_t *row = shuffles + (size_t)width * batch->rows[index];
    size_t size = row[width - 1];
    if (width == TEXT_LONG) {
        lanes places = load_lanes(row);
        store_lanes(out, look_up(batch->sources[index], places) |
                             look_up(batch->second_sources[index], places ^ each8(0x80)));
    } else {
        __m128i source = _mm_load_si128((const void *)batch->sources[index]);
        _mm_storeu_si128((void *)out, _mm_shuffle_epi8(source, _mm_load_si128((const void *)row)));
    }
    return size;
}

SPECIALIZED uint8_t *place_numbers(text_width width, bool fit_words, const piece *numbers,
                                   const digit_batch *batch, gap_writer *gaps, uint8_t *out) {
    const uint8_t *shuffles = batch->shuffles;
    const size_t count = numbers->count;
    gap_cursor cursor = gap_cursor_of(gaps);
    for (size_t i = 0; i < count; i++) {
        size_t size = shuffle_number(width, shuffles, batch, i, out);
        if (width != TEXT_WORD && UNLIKELY(size == 0)) {
            const uint8_t *value = numbers->values + i * type_traits[numbers->type].size;
            size = (size_t)(number_print(numbers->type, value, numbers->style, out) - out);
        }
        out = put_next_gap(fit_words, &cursor, out + size);
    }
    advance_rows(&gaps->rows, count);
    return out;
}

SPECIALIZED uint8_t *place_with_gaps(text_width width, const piece *numbers,
                                     const digit_batch *batch, gap_writer *gaps, uint8_t *out) {
    return gaps->fit_words ? place_numbers(width, true, numbers, batch, gaps, out)
                           : place_numbers(width, false, numbers, batch, gaps, out);
}

static void make_digits(const piece *numbers, digit_batch *batch) {
    if (numbers->type == NUMBER_FLOAT64) {
        float64_digits(numbers->values, numbers->count, batch);
    } else if (numbers->type == NUMBER_FLOAT32) {
        float32_digits(numbers->values, numbers->count, batch);
    } else if (type_traits[numbers->type].is_float) {
        uint8_t widened[4 * WRITE_BATCH];
        number_status status = NUMBER_OK;
        number_cast(numbers->type, numbers->values, numbers->count, NUMBER_FLOAT32, widened,
                    &status);
        float32_digits(widened, numbers->count, batch);
    } else {
        integer_digits(numbers->type, numbers->values, numbers->count, batch);
    }
}

static uint8_t *write_batch(const piece *numbers, gap_writer *gaps, uint8_t *out) {
    digit_batch batch;
    make_digits(numbers, &batch);
    switch (batch.width) {
    case TEXT_WORD:
        return place_with_gaps(TEXT_WORD, numbers, &batch, gaps, out);
    case TEXT_SHORT:
        return place_with_gaps(TEXT_SHORT, numbers, &batch, gaps, out);
    default:
        return place_with_gaps(TEXT_LONG, numbers, &batch, gaps, out);
    }
}

size_t avx2_write_rows(number_type type, non_finite_style style, const uint8_t *values,
                       size_t count, gap_writer *gaps, uint8_t **out) {
    const number_traits *traits = &type_traits[type];
    if (type == NUMBER_UINT8) {
        return write_uint8(values, count, gaps, out);
    }
    if (traits->size == 1 && !traits->is_float) {
        return 0; /* the portable code's table is faster */
    }
    count -= count % WRITE_STEP;
    for (size_t done = 0; done < count; done += WRITE_BATCH) {
        piece numbers = {type, style, values + done * traits->size,
                         least(count - done, WRITE_BATCH)};
        *out = write_batch(&numbers, gaps, *out);
    }
    return count;
}
