/* Eight groups at a time, each in a 32-bit lane. */
#include "number/x86/avx2.h"
#include "number/x86/lanes.h"

static inline lanes letters_of(lanes values) {
    /* The letters are five runs. Index 0 is A to Z, 1 is a to z, and 2 on are the last twelve. */
    enum { DIGIT = 256 + '0' - 52 };
    static const uint8_t offsets[16] = {'A',   'a' - 26, DIGIT,          DIGIT,         DIGIT,
                                        DIGIT, DIGIT,    DIGIT,          DIGIT,         DIGIT,
                                        DIGIT, DIGIT,    256 + '+' - 62, 256 + '/' - 63};
    lanes index =
        _mm256_sub_epi8(_mm256_subs_epu8(values, each8(51)), _mm256_cmpgt_epi8(values, each8(25)));
    return _mm256_add_epi8(values, look_up(offsets, index));
}

size_t avx2_base64_encode(span bytes, uint8_t *out) {
    static const uint8_t big_endian[16] = {2, 1, 0, 0, 5, 4, 3, 0, 8, 7, 6, 0, 11, 10, 9, 0};
    size_t groups = 0;
    for (; 3 * groups + 28 <= bytes.size; groups += 8) {
        const uint8_t *at = bytes.data + 3 * groups;
        lanes group = shuffle_halves(_mm256_loadu2_m128i((const void *)(at + 12), (const void *)at),
                                     big_endian);
        lanes values = (_mm256_srli_epi32(group, 18) & each32(0x3f)) |
                       (_mm256_srli_epi32(group, 4) & each32(0x3f00)) |
                       (_mm256_slli_epi32(group, 10) & each32(0x3f0000)) |
                       (_mm256_slli_epi32(group, 24) & each32(0x3f000000));
        store_lanes(out + 4 * groups, letters_of(values));
    }
    return groups;
}

/* The ASCII chart has a column for each high half of a byte. Each row lists, as bits, the columns
 * in which it holds a letter of either alphabet. */
static inline bool all_are_letters(lanes text, lanes columns) {
    static const uint8_t rows[16] = {0xa8, 0xf8, 0xf8, 0xf8, 0xf8, 0xf8, 0xf8, 0xf8,
                                     0xf8, 0xf8, 0xf0, 0x54, 0x50, 0x54, 0x50, 0x74};
    static const uint8_t column_bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    return byte_bits(bytes_are(look_up(rows, text) & look_up(column_bits, columns), 0)) == 0;
}

static inline lanes values_of(lanes text, lanes columns) {
    static const uint8_t offsets[16] = {[3] = 52 - '0',
                                        [4] = 256 - 'A',
                                        [5] = 256 - 'A',
                                        [6] = 256 + 26 - 'a',
                                        [7] = 256 + 26 - 'a'};
    static const uint8_t signs[16] = {['+' & 15] = 62, ['-' & 15] = 62, ['/' & 15] = 63};
    lanes is_sign = bytes_are(columns, 2) | bytes_are(text, '_'); /* `_` is in the row of `/` */
    return _mm256_blendv_epi8(_mm256_add_epi8(text, look_up(offsets, columns)),
                              look_up(signs, text), is_sign);
}

size_t avx2_base64_decode(span text, uint8_t *out) {
    static const uint8_t big_endian[16] = {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
    size_t groups = 0;
    for (; 4 * groups + 32 <= text.size; groups += 8) {
        lanes letters = load_lanes(text.data + 4 * groups);
        lanes columns = _mm256_srli_epi16(letters, 4) & each8(15);
        if (!all_are_letters(letters, columns)) {
            break;
        }
        lanes pairs =
            _mm256_maddubs_epi16(values_of(letters, columns), _mm256_set1_epi16(1 << 8 | 64));
        lanes bytes = shuffle_halves(_mm256_madd_epi16(pairs, each32(1 << 16 | 4096)), big_endian);
        bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 3, 7));
        _mm_storeu_si128((void *)(out + 3 * groups), _mm256_castsi256_si128(bytes));
        _mm_storel_epi64((void *)(out + 3 * groups + 16), _mm256_extracti128_si256(bytes, 1));
    }
    return groups;
}
