/* Writing numbers in batches, by the two steps of digits.h. */
#ifndef NUMBER_X86_WRITE_H
#define NUMBER_X86_WRITE_H

#include "number/gaps.h"
#include "number/print.h"
#include "number/x86/digits.h"

typedef struct number_batch {
    number_type type;
    non_finite_style style;
    const uint8_t *values;
    size_t count;
} number_batch;

/* How one level of processor takes the steps. */
typedef struct write_steps {
    size_t multiple; /* of every count that they get */
    void (*integer_digits)(number_type type, const uint8_t *values, size_t count,
                           digit_batch *batch);
    void (*float32_digits)(const uint8_t *values, size_t count, digit_batch *batch);
    void (*float64_digits)(const uint8_t *values, size_t count, digit_batch *batch);
    uint8_t *(*place)(const number_batch *numbers, const digit_batch *batch, gap_writer *gaps,
                      uint8_t *out);
} write_steps;

/* Writes whole multiples of values, moves *out, and returns how many. */
size_t write_batches(const write_steps *steps, number_batch all, gap_writer *gaps, uint8_t **out);

/* The second step, a number at a time. */
uint8_t *place_each(const number_batch *numbers, const digit_batch *batch, gap_writer *gaps,
                    uint8_t *out);

/* Rows with one byte between their numbers, and enough of those for a loop of their own. */
static inline bool has_long_rows(const gap_writer *gaps) {
    return gaps->rows.length >= 16 && gaps->rows.between.size == 1 && gaps->fit_words;
}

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

/* Returns the end of the text. `shuffles` is the batch's. */
SPECIALIZED uint8_t *place_number(text_width width, const uint8_t *shuffles,
                                  const number_batch *numbers, const digit_batch *batch,
                                  size_t index, uint8_t *out) {
    size_t size = shuffle_number(width, shuffles, batch, index, out);
    if (width != TEXT_WORD && UNLIKELY(size == 0)) {
        const uint8_t *value = numbers->values + index * type_traits[numbers->type].size;
        return number_print(numbers->type, value, numbers->style, out);
    }
    return out + size;
}

#endif
