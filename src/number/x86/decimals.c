#include "number/x86/decimals.h"

/* What lies between the steps of scan_decimals. */
typedef struct mantissas {
    _Alignas(32) int32_t ends[READ_BATCH];
    int32_t fractions[READ_BATCH]; /* bytes after the last point, which may be an earlier field's */
    int32_t heads[READ_BATCH];     /* the first four bytes of the field */
} mantissas;

typedef struct exponents {
    lanes value, size, is_hard;
} exponents;

/* Takes an `e` among the last eight bytes of four fields. */
static inline exponents take_exponents(const field_batch *fields, size_t index) {
    lanes text = field_tails(fields, index);
    /* An `e` in first place is left, so that no mantissa is empty. */
    lanes letters = bytes_are(text | each8(0x20), 'e') & last_bytes(field_sizes(fields, index) - 1);
    lanes taken = letters | _mm256_sub_epi64(each64(0), letters);
    lanes inside = _mm256_slli_epi64(taken, 8);
    lanes minus = first_of(inside) & bytes_are(text, '-');
    inside ^= minus | (first_of(inside) & bytes_are(text, '+'));
    lanes digits = (text ^ each8('0')) & inside;
    lanes faults = beyond_digits(digits) | _mm256_slli_epi64(digits, 32);
    lanes value = _mm256_srli_epi64(join_four_digits(digits), 32);
    return (exponents){negate_where(~is_zero64(minus), value),
                       _mm256_sad_epu8(taken & each8(1), each8(0)),
                       ~is_zero64(faults) | (is_zero64(inside) & ~is_zero64(letters))};
}

static void split_exponents(const field_batch *fields, mantissas *parts, decimal_batch *decimals) {
    for (size_t i = 0; i < fields->count; i += 8) {
        exponents all = {each32(0), each32(0), each32(0)};
        if (fields->may_have_exponents) {
            exponents low = take_exponents(fields, i);
            exponents high = take_exponents(fields, i + 4);
            all = (exponents){low_halves(low.value, high.value), low_halves(low.size, high.size),
                              low_halves(low.is_hard, high.is_hard)};
        }
        store_lanes(parts->ends + i, _mm256_sub_epi32(load_lanes(fields->ends + i), all.size));
        store_lanes(decimals->exponents + i, all.value);
        store_lanes(decimals->is_hard + i, all.is_hard);
    }
}

/* A mask of the last `count` of 32 bytes, for a count from 0 to 32. */
static inline lanes tail_mask(size_t count) {
    static const _Alignas(64)
        uint64_t window[8] = {0, 0, 0, 0, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};
    return load_lanes((const uint8_t *)window + count);
}

/* The values of a mantissa's digits, at the end of 32 bytes, with the point closed up. */
static inline lanes align_digits(const field_batch *fields, const uint8_t *text, mantissas *parts,
                                 size_t index) {
    size_t start = (uint32_t)fields->starts[index];
    size_t end = (uint32_t)parts->ends[index];
    uint32_t head = (uint32_t)load_uint(text + start, 4);
    size_t size = end - start - ((uint8_t)head == '-');
    lanes last = load_lanes(text + end - 32);
    size_t fraction = (size_t)__builtin_clzll((uint64_t)byte_bits(bytes_are(last, '.')) << 32 |
                                              UINT64_C(1) << 31);
    parts->heads[index] = (int32_t)head;
    parts->fractions[index] = (int32_t)fraction;
    lanes closed = _mm256_blendv_epi8(load_lanes(text + end - 33), last, tail_mask(fraction));
    return (closed ^ each8('0')) & tail_mask(size - (fraction < size));
}

/* The integer of each eight digits: in each half of the result, two of `a`, then two of `b`. */
static inline lanes join_eights(lanes a, lanes b) {
    return _mm256_madd_epi16(_mm256_packus_epi32(join_four_digits(a), join_four_digits(b)),
                             each32(1 << 16 | 10000));
}

static inline doubles half_as_doubles(lanes words, bool upper) {
    return _mm256_cvtepi32_pd(upper ? _mm256_extracti128_si256(words, 1)
                                    : _mm256_castsi256_si128(words));
}

static void join_digits(const field_batch *fields, mantissas *parts, decimal_batch *decimals) {
    const uint8_t *text = fields->text;
    const size_t count = (fields->count + 7) / 8 * 8;
    for (size_t i = 0; i < count; i += READ_STEP) {
        lanes a = align_digits(fields, text, parts, i);
        lanes b = align_digits(fields, text, parts, i + 1);
        lanes c = align_digits(fields, text, parts, i + 2);
        lanes d = align_digits(fields, text, parts, i + 3);
        if (UNLIKELY(any_set(
                beyond_digits(_mm256_max_epu8(_mm256_max_epu8(a, b), _mm256_max_epu8(c, d)))))) {
            memset(decimals->is_hard + i, 0xff, READ_STEP * sizeof(int32_t));
        }
        __m256 ab = (__m256)join_eights(a, b);
        __m256 cd = (__m256)join_eights(c, d);
        lanes first_and_third = (lanes)_mm256_shuffle_ps(ab, cd, 0x88);
        lanes second_and_fourth = (lanes)_mm256_shuffle_ps(ab, cd, 0xdd);
        doubles high = _mm256_fmadd_pd(half_as_doubles(first_and_third, false), each_double(1e8),
                                       half_as_doubles(second_and_fourth, false));
        high = _mm256_fmadd_pd(high, each_double(1e8), half_as_doubles(first_and_third, true));
        _mm256_store_pd(decimals->high + i, high);
        _mm256_store_pd(decimals->low + i, half_as_doubles(second_and_fourth, true));
    }
}

static inline lanes low_byte_is(lanes words, uint8_t byte) {
    return _mm256_cmpeq_epi32(words & each32(0xff), each32(byte));
}

/* JSON wants digits on both sides of a point, and no 0 before other whole digits. */
static void check_grammar(const field_batch *fields, const mantissas *parts,
                          decimal_batch *decimals) {
    for (size_t i = 0; i < fields->count; i += 8) {
        lanes head = load_lanes(parts->heads + i);
        lanes negative = low_byte_is(head, '-');
        lanes end = load_lanes(parts->ends + i);
        lanes size =
            _mm256_add_epi32(_mm256_sub_epi32(end, load_lanes(fields->starts + i)), negative);
        lanes fraction = load_lanes(parts->fractions + i);
        lanes has_point = _mm256_cmpgt_epi32(size, fraction);
        fraction &= has_point;
        lanes whole = _mm256_add_epi32(_mm256_sub_epi32(size, fraction), has_point);
        lanes zero_first = low_byte_is(_mm256_srlv_epi32(head, negative & each32(8)), '0');
        lanes faults = below32(whole, 1) | (has_point & below32(fraction, 1)) |
                       (zero_first & above32(whole, 1));

        lanes exponent = _mm256_sub_epi32(load_lanes(decimals->exponents + i), fraction);
        faults |= below32(exponent, POWER_LOWEST) | above32(exponent, POWER_HIGHEST);
        exponent &= ~faults;
        store_lanes(decimals->exponents + i, exponent);
        store_lanes(decimals->twos + i, log2_of_powers(exponent));
        store_lanes(decimals->negative + i, negative);
        store_lanes(decimals->is_integer + i,
                    ~has_point & _mm256_cmpeq_epi32(end, load_lanes(fields->ends + i)));
        store_lanes(decimals->is_hard + i, faults | load_lanes(decimals->is_hard + i));
    }
}

void scan_decimals(const field_batch *fields, decimal_batch *decimals) {
    mantissas parts;
    split_exponents(fields, &parts, decimals);
    join_digits(fields, &parts, decimals);
    check_grammar(fields, &parts, decimals);
}
