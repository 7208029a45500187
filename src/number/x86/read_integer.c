/* Integer literals of up to eight bytes. */
#include "base/checked.h"
#include "number/x86/fields.h"

void integer_values(number_type type, const field_batch *fields, value_batch *values) {
    const int64_t min = type_traits[type].min;
    const int64_t max = (int64_t)least(type_traits[type].max, INT64_MAX);
    const lanes kept = each64(is_nibble(type) ? 15 : UINT64_MAX);
    for (size_t i = 0; i < fields->count; i += READ_STEP) {
        lanes text = field_tails(fields, i);
        lanes sizes = field_sizes(fields, i);
        lanes inside = last_bytes(sizes);
        lanes minus = first_of(inside) & bytes_are(text, '-');
        inside ^= minus;
        lanes digits = (text ^ each8('0')) & inside;
        lanes leading_zero = _mm256_slli_epi64(first_of(inside) & bytes_are(text, '0'), 8);
        lanes is_hard = ~is_zero64(beyond_digits(digits) | leading_zero) | is_zero64(inside) |
                        above64(sizes, 8);

        lanes fours = join_four_digits(digits);
        lanes value = _mm256_mul_epu32(fours, each64(10000)) + _mm256_srli_epi64(fours, 32);
        value = negate_where(~is_zero64(minus), value);
        store_values(values, i, value & kept, is_hard | above64(value, max) | below64(value, min));
    }
}
