/* The second step of digits.h: shuffling each number into place, with its gap. */
#include "base/checked.h"
#include "number/cast.h"
#include "number/gaps.h"
#include "number/x86/avx2.h"
#include "number/x86/digits.h"

static const _Alignas(16) uint8_t integer_shuffles[][16] = {
#include "number/x86/shuffles_integer.inc"
};

static const _Alignas(16) uint8_t float32_shuffles[][16] = {
#include "number/x86/shuffles_float32.inc"
};

/* Here a place with its top bit set is in the second source. */
static const _Alignas(32) uint8_t float64_shuffles[][32] = {
#include "number/x86/shuffles_float64.inc"
};

typedef struct writer {
    number_type type;
    non_finite_style style;
    const uint8_t *values; /* of the batch */
    padded_gap between, row_end;
    uint64_t length;
    uint64_t left; /* numbers to the end of the row */
} writer;

/* Returns the length of the text. */
SPECIALIZED size_t shuffle_number(size_t width, const uint8_t *shuffles, const digit_batch *batch,
                                  size_t index, uint8_t *out) {
    const uint8_t *row = shuffles + width * batch->rows[index];
    __m128i source = _mm_load_si128((const void *)batch->sources[index]);
    if (width == 16) {
        _mm_storeu_si128((void *)out, _mm_shuffle_epi8(source, _mm_load_si128((const void *)row)));
    } else {
        lanes places = load_lanes(row);
        store_lanes(out, look_up(batch->sources[index], places) |
                             look_up(batch->second_sources[index], places ^ each8(0x80)));
    }
    return row[width - 1];
}

/* With `gaps_fit_words`, neither gap is longer than 8 bytes. */
SPECIALIZED uint8_t *place_numbers(size_t width, bool gaps_fit_words, const uint8_t *shuffles,
                                   const digit_batch *batch, size_t count, writer *state,
                                   uint8_t *out) {
    const uint64_t between = load_uint(state->between.start, 8);
    const size_t between_size = state->between.whole.size;
    uint64_t left = state->left;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        size_t size = shuffle_number(width, shuffles, batch, i, out);
        if (UNLIKELY(size == 0)) {
            const uint8_t *value = state->values + i * type_traits[state->type].size;
            size = (size_t)(number_print(state->type, value, state->style, out) - out);
        }
        if (--left == 0) {
            left = state->length;
            if (gaps_fit_words) {
                memcpy(out + size, state->row_end.start, 8);
                out += size + state->row_end.whole.size;
            } else {
                out = put_gap(&state->row_end, out + size);
            }
        } else if (gaps_fit_words) {
            store_uint(out + size, 8, between);
            out += size + between_size;
        } else {
            out = put_gap(&state->between, out + size);
        }
    }
    state->left = left;
    return out;
}

static const uint8_t *make_digits(const writer *state, size_t count, digit_batch *batch) {
    if (state->type == NUMBER_FLOAT64) {
        float64_digits(state->values, count, batch);
        return (const uint8_t *)float64_shuffles;
    }
    if (!type_traits[state->type].is_float) {
        integer_digits(state->type, state->values, count, batch);
        return (const uint8_t *)integer_shuffles;
    }
    const uint8_t *floats = state->values;
    uint8_t widened[4 * WRITE_BATCH];
    if (state->type != NUMBER_FLOAT32) {
        number_status status = NUMBER_OK;
        number_cast(state->type, state->values, count, NUMBER_FLOAT32, widened, &status);
        floats = widened;
    }
    float32_digits(floats, count, batch);
    return (const uint8_t *)float32_shuffles;
}

static uint8_t *write_batch(writer *state, size_t count, uint8_t *out) {
    digit_batch batch;
    const uint8_t *shuffles = make_digits(state, count, &batch);
    bool is_wide = state->type == NUMBER_FLOAT64;
    if (state->between.whole.size <= 8 && state->row_end.whole.size <= 8) {
        return is_wide ? place_numbers(32, true, shuffles, &batch, count, state, out)
                       : place_numbers(16, true, shuffles, &batch, count, state, out);
    }
    return is_wide ? place_numbers(32, false, shuffles, &batch, count, state, out)
                   : place_numbers(16, false, shuffles, &batch, count, state, out);
}

size_t avx2_write_rows(number_type type, non_finite_style style, const uint8_t *values,
                       size_t count, number_rows *rows, uint8_t **out) {
    count -= count % WRITE_STEP;
    if (count == 0 || type == NUMBER_BOOL || is_nibble(type)) {
        return 0;
    }
    writer state = {.type = type,
                    .style = style,
                    .between = pad_gap(rows->between),
                    .row_end = pad_gap(rows->row_end),
                    .length = rows->length,
                    .left = rows->length - rows->column};
    for (size_t done = 0; done < count; done += WRITE_BATCH) {
        state.values = values + done * type_traits[type].size;
        *out = write_batch(&state, least(count - done, WRITE_BATCH), *out);
    }
    rows->column = rows->length - state.left;
    return count;
}
