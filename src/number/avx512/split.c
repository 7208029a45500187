#include "base/checked.h"
#include "number/avx512/avx512.h"
#include "number/avx512/wide.h"

enum { BLOCK = 64 };

size_t wide_find_anchors(const splitter *split, span text, size_t limit, field_batch *fields) {
    const wide counting = (wide)(counting_words() * 0x04040404 + 0x03020100);
    const wide anchor = wide8(split->anchor), other = wide8(split->other);
    uint64_t letters = 0;
    size_t count = 0;
    for (size_t at = 0; count < limit && at + BLOCK <= text.size; at += BLOCK) {
        wide bytes = load_wide(text.data + at);
        letters |= _mm512_cmpeq_epi8_mask(bytes | wide8(0x20), wide8('e'));
        uint64_t bits =
            _mm512_cmpeq_epi8_mask(bytes, anchor) | _mm512_cmpeq_epi8_mask(bytes, other);
        wide places = _mm512_maskz_compress_epi8(bits, counting);
        size_t next = count;
        count += (size_t)_mm_popcnt_u64(bits);
        do {
            wide first = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(places));
            store_words(fields->ends + next, (wide_words)first + (int32_t)at);
            places = _mm512_shuffle_i32x4(places, places, 0x39);
            next += WIDE_STEP;
        } while (next < count);
    }
    fields->may_have_exponents = letters != 0;
    return least(count, limit);
}
