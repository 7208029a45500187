/* Runs the steps of fields.h on batches that start small and double, so that a call which stops
 * soon has cost little. */
#include "base/checked.h"
#include "number/outrun.h"
#include "number/read_one.h"
#include "number/x86/avx2.h"
#include "number/x86/fields.h"

enum { FIRST_BATCH = 64, LEAST_BATCH = 8 };

/* Returns how many values come before the first that cannot be read. */
static size_t settle_hard_values(number_type type, bool watches, const field_batch *fields,
                                 const uint8_t *end, value_batch *values, bool *lost) {
    for (size_t first = 0; first < fields->count; first += 8 * READ_STEP) {
        /* Each byte of `hard` has four bits in use. */
        uint64_t hard = load_uint(values->hard + first / READ_STEP, 8);
        for (; hard; hard = _blsr_u64(hard)) {
            size_t bit = _tzcnt_u64(hard);
            size_t i = first + bit / 8 * READ_STEP + bit % 8;
            if (i >= fields->count) {
                break;
            }
            number_status status = NUMBER_OK;
            const uint8_t *start = fields->text + fields->starts[i];
            const uint8_t *stop = fields->text + fields->ends[i];
            if (read_one(type, start, end, values->bits + i, &status) != stop ||
                (watches && number_outruns(span_between(start, stop), values->bits + i))) {
                return i;
            }
            *lost |= status == NUMBER_LOST;
        }
    }
    return fields->count;
}

SPECIALIZED void narrow_values(size_t size, const uint64_t *bits, size_t count, uint8_t *out) {
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        lanes words = low_halves(load_lanes(bits + i), load_lanes(bits + i + 4));
        if (size == 4) {
            store_lanes(out + 4 * i, words);
            continue;
        }
        words &= each32(size == 2 ? 0xffff : 0xff);
        __m128i halves =
            _mm_packus_epi32(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
        if (size == 2) {
            _mm_storeu_si128((void *)(out + 2 * i), halves);
        } else {
            _mm_storel_epi64((void *)(out + i), _mm_packus_epi16(halves, halves));
        }
    }
    for (; i < count; i++) {
        store_uint(out + size * i, size, bits[i]);
    }
}

static void store_batch(size_t size, const uint64_t *bits, size_t count, uint8_t *out) {
    switch (size) {
    case 1:
        narrow_values(1, bits, count, out);
        break;
    case 2:
        narrow_values(2, bits, count, out);
        break;
    case 4:
        narrow_values(4, bits, count, out);
        break;
    default:
        memcpy(out, bits, 8 * count);
    }
}

static size_t read_batch(number_type type, const splitter *split, span *text, number_rows *rows,
                         size_t limit, uint8_t *out, bool *lost) {
    field_batch fields;
    value_batch values;
    bool watches = type == NUMBER_FLOAT32 && rows->watches_digits;
    memset(values.hard, 0, sizeof values.hard);
    split_fields(split, rows, *text, limit, &fields);
    if (type_traits[type].is_float) {
        float_values(type, watches, &fields, &values);
    } else {
        integer_values(type, &fields, &values);
    }
    size_t count = settle_hard_values(type, watches, &fields, span_end(*text), &values, lost);
    if (count > 0) {
        store_batch(type_traits[type].size, values.bits, count, out);
        advance_rows(rows, count);
        gap_kind last = rows->column ? GAP_BETWEEN : rows->row ? GAP_ROW_END : GAP_BLOCK_END;
        size_t gap = gap_of(rows, last).size;
        *text = span_between(text->data + fields.ends[count - 1] + gap, span_end(*text));
    }
    return count;
}

size_t avx2_read_rows(number_type type, span *text, size_t behind, number_rows *rows, size_t limit,
                      uint8_t *out, bool *lost) {
    splitter split;
    if (type == NUMBER_BOOL || limit < LEAST_BATCH || behind < FIELD_BEHIND ||
        !splitter_init(&split, rows) || behind < split.behind) {
        return 0;
    }
    size_t done = 0;
    for (size_t batch = FIRST_BATCH; done < limit; batch = least(2 * batch, READ_BATCH)) {
        size_t wanted = least(batch, limit - done);
        size_t count =
            read_batch(type, &split, text, rows, wanted, out + done * type_traits[type].size, lost);
        done += count;
        if (count < wanted) {
            break;
        }
    }
    return done;
}
