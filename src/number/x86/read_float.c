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

/* Marks where `rounded`, a float on the scale of the product, may be more than one unit of the last
 * digit away from the decimal. That unit is the power itself. Digits past 2^53 need their rest. */
static inline lanes may_outrun(doubles high, doubles low, doubles digits, double_pairs power,
                               doubles rounded) {
    doubles digits_rest = _mm256_fmsub_pd(high, each_double(1e8), digits) + low;
    doubles error = _mm256_fmsub_pd(digits, power.high, rounded);
    error = _mm256_fmadd_pd(digits, power.low, _mm256_fmadd_pd(digits_rest, power.high, error));
    doubles size = (doubles)((lanes)error & each64(INT64_MAX));
    doubles unit = power.high * each_double(0.999);
    lanes is_far = is_less(unit, size);
    /* Each zero that ends the digits makes the unit ten times as large. */
    for (int zeros = 1; zeros <= 8 && any_set(is_far); zeros++) {
        doubles ten = each_double((double)integer_powers[zeros]);
        doubles tens = _mm256_round_pd(low / ten, _MM_FROUND_TO_ZERO | _MM_FROUND_NO_EXC);
        is_far &= is_less(unit * ten, size) | is_less(tens * ten, low);
    }
    return is_far | is_less(each_double(0x1p53 - 1), high);
}

SPECIALIZED void round_decimals(number_type type, bool watches, const decimal_batch *decimals,
                                size_t count, value_batch *values) {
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
        if (watches) {
            doubles rounded = (doubles)_mm256_slli_epi64(magnitude, dropped);
            result.unsure |= may_outrun(high, low, digits, power, rounded);
        }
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

void float_values(number_type type, bool watches, const field_batch *fields, value_batch *values) {
    decimal_batch decimals;
    scan_decimals(fields, &decimals);
    if (watches) {
        round_decimals(NUMBER_FLOAT32, true, &decimals, fields->count, values);
    } else if (type == NUMBER_FLOAT64) {
        round_decimals(NUMBER_FLOAT64, false, &decimals, fields->count, values);
    } else if (type == NUMBER_FLOAT32) {
        round_decimals(NUMBER_FLOAT32, false, &decimals, fields->count, values);
    } else {
        round_decimals(type, false, &decimals, fields->count, values);
    }
}
