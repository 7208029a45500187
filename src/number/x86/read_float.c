/* Decimals to floats. Results that are subnormal, out of range, too near a rounding boundary, or
 * integers that may have lost digits are all marked hard. */
#include "number/binary.h"
#include "number/x86/decimals.h"

/* A positive double, which times 2^twos stands for the decimal. */
typedef struct product {
    doubles value;
    lanes unsure;
} product;

/* Four roundings and a power cut to 53 bits put this within 8 units of its last place. */
static inline product rough_product(doubles digits, double_pairs power, int dropped_bits) {
    const uint64_t error = 16;
    doubles value = digits * power.high;
    lanes from_boundary = (lanes)value + each64((UINT64_C(1) << (dropped_bits - 1)) + error);
    from_boundary &= each64((UINT64_C(1) << dropped_bits) - 1);
    return (product){value, below64(from_boundary, 2 * (int64_t)error)};
}

/* In pairs of doubles the product is within 2^-100 of the truth, relatively. If a good deal more
 * and a good deal less round alike, that is the nearest double. */
static inline product nearest_product(doubles high, doubles low, doubles digits,
                                      double_pairs power) {
    doubles digits_rest = _mm256_fmsub_pd(high, each_double(1e8), digits) + low;
    doubles value = digits * power.high;
    doubles rest = _mm256_fmsub_pd(digits, power.high, value);
    rest = _mm256_fmadd_pd(digits, power.low, _mm256_fmadd_pd(digits_rest, power.high, rest));
    doubles less = value + _mm256_fnmadd_pd(value, each_double(0x1p-90), rest);
    doubles more = value + _mm256_fmadd_pd(value, each_double(0x1p-90), rest);
    return (product){less, is_less(less, more) | is_less(each_double(0x1p53 - 1), high)};
}

SPECIALIZED void round_decimals(number_type type, const decimal_batch *decimals, size_t count,
                                value_batch *values) {
    const float_layout layout = float_layouts[type];
    const int dropped = 52 - layout.fraction_bits;
    const uint64_t half = (UINT64_C(1) << dropped) / 2;
    const lanes signed_zero = each64(has_negative_zero(type) ? UINT64_MAX : 0);
    const doubles exact_integers = each_double((double)(UINT64_C(2) << layout.fraction_bits));
    for (size_t i = 0; i < count; i += READ_STEP) {
        doubles high = _mm256_load_pd(decimals->high + i);
        doubles low = _mm256_load_pd(decimals->low + i);
        doubles digits = _mm256_fmadd_pd(high, each_double(1e8), low);
        double_pairs power = scaled_powers(decimals->exponents + i);
        product result = type == NUMBER_FLOAT64 ? nearest_product(high, low, digits, power)
                                                : rough_product(digits, power, dropped);

        /* No tie is left, so rounding may add a half. The exponent field cannot wrap so far that it
         * lands in range again. */
        lanes magnitude = _mm256_srli_epi64((lanes)result.value + each64(half), dropped);
        lanes rebias = widen_four(decimals->twos + i) + (layout.bias - 1023);
        magnitude = _mm256_add_epi64(magnitude, _mm256_slli_epi64(rebias, layout.fraction_bits));
        lanes is_hard = result.unsure | above64(magnitude, (int64_t)type_traits[type].max) |
                        below64(magnitude, (INT64_C(1) << layout.fraction_bits) + 1);
        is_hard |= widen_four(decimals->is_integer + i) & ~is_less(digits, exact_integers);

        lanes not_zero = ~is_zero64((lanes)digits);
        lanes negative = widen_four(decimals->negative + i) & (not_zero | signed_zero);
        store_values(values, i, (magnitude & not_zero) | (negative & each64(sign_bit(type))),
                     (is_hard & not_zero) | widen_four(decimals->is_hard + i));
    }
}

void float_values(number_type type, const field_batch *fields, value_batch *values) {
    decimal_batch decimals;
    scan_decimals(fields, &decimals);
    if (type == NUMBER_FLOAT64) {
        round_decimals(NUMBER_FLOAT64, &decimals, fields->count, values);
    } else if (type == NUMBER_FLOAT32) {
        round_decimals(NUMBER_FLOAT32, &decimals, fields->count, values);
    } else {
        round_decimals(type, &decimals, fields->count, values);
    }
}
