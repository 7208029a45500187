#include "number/print.h"
#include "tests/unit/number_support.h"

typedef struct printed {
    char text[NUMBER_TEXT_ROOM];
} printed;

static printed print(number_type type, uint64_t bits, non_finite_style style) {
    printed result;
    uint8_t *end = number_print(type, &bits, style, (uint8_t *)result.text);
    assert_true(end - (uint8_t *)result.text <= NUMBER_TEXT_MAX);
    *end = 0;
    return result;
}

static void expect(number_type type, uint64_t bits, non_finite_style style, const char *text) {
    printed got = print(type, bits, style);
    assert_string_equal(got.text, text);
}

static void floats_are_laid_out_as_python_does(void **state) {
    (void)state;
    static const char *const both[] = {
        "0.0",    "-0.0",     "1.0",   "0.1",     "-2.5",  "100.0",     "123456.7",
        "0.0001", "0.000123", "1e-05", "1.5e-05", "1e+16", "-1.25e+30", "1000000000000000.0"};
    static const char *const floats[] = {"1e-45",        "3.4028235e+38", "1.1754944e-38",
                                         "16777216.0",   "7.0385307e-26", "-7.0385307e-26",
                                         "-1090519000.0"};
    static const char *const doubles[] = {"5e-324",
                                          "1e-323",
                                          "1e+23",
                                          "1.7976931348623157e+308",
                                          "-2.2250738585072014e-308",
                                          "9999999999999998.0",
                                          "0.30000000000000004",
                                          "1234567890123456.8"};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        expect(NUMBER_FLOAT32, bits_of_float(strtof(both[i], NULL)), NON_FINITE_BARE, both[i]);
        expect(NUMBER_FLOAT64, bits_of_double(strtod(both[i], NULL)), NON_FINITE_BARE, both[i]);
    }
    for (size_t i = 0; i < COUNT_OF(floats); i++) {
        expect(NUMBER_FLOAT32, bits_of_float(strtof(floats[i], NULL)), NON_FINITE_BARE, floats[i]);
    }
    for (size_t i = 0; i < COUNT_OF(doubles); i++) {
        expect(NUMBER_FLOAT64, bits_of_double(strtod(doubles[i], NULL)), NON_FINITE_BARE,
               doubles[i]);
    }
}

static void words_follow_the_style(void **state) {
    (void)state;
    expect(NUMBER_FLOAT32, 0xffc00001, NON_FINITE_QUOTED, "\"NaN\"");
    expect(NUMBER_FLOAT16, 0xfc00, NON_FINITE_QUOTED, "\"-Infinity\"");
    expect(NUMBER_FLOAT64, bits_of_double(INFINITY), NON_FINITE_BARE, "Infinity");
    expect(NUMBER_E4M3FNUZ, 0x80, NON_FINITE_TEXT, "nan");
    expect(NUMBER_BFLOAT16, 0xff80, NON_FINITE_TEXT, "-inf");
    expect(NUMBER_BOOL, 1, NON_FINITE_TEXT, "true");
    expect(NUMBER_BOOL, 0, NON_FINITE_TEXT, "false");
}

static bool reads_back(number_type type, const char *text, double value) {
    return (type == NUMBER_FLOAT32 ? strtof(text, NULL) : strtod(text, NULL)) == value;
}

static int significant_digits(const char *text) {
    const char *first = text + strspn(text, "-0.");
    const char *end = text + strcspn(text, "e");
    while (end > first && (end[-1] == '0' || end[-1] == '.')) {
        end--;
    }
    return (int)(end - first) - (memchr(first, '.', (size_t)(end - first)) != NULL);
}

static void check_shortest(number_type type, uint64_t bits) {
    double value = (double)model_value(type, bits);
    if (!isfinite(value) || value == 0) {
        return;
    }
    printed got = print(type, bits, NON_FINITE_BARE);
    int digits = significant_digits(got.text);
    char shorter[64], closest[64];
    snprintf(shorter, sizeof shorter, "%.*e", digits > 1 ? digits - 2 : 0, value);
    snprintf(closest, sizeof closest, "%.*e", digits - 1, value);
    if (!reads_back(type, got.text, value) || (digits > 1 && reads_back(type, shorter, value)) ||
        (reads_back(type, closest, value) && strtold(closest, NULL) != strtold(got.text, NULL))) {
        fail_msg("%a was written %s", value, got.text);
    }
}

static void floats_are_shortest_and_nearest(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (number_type type = NUMBER_FLOAT32; type <= NUMBER_FLOAT64; type++) {
        for (unsigned i = 0; i < 40000; i++) {
            check_shortest(type, random_bits(&seed, type, i));
        }
        uint64_t step = UINT64_C(1) << models[type].fraction_bits;
        for (uint64_t power = step; power < model_top_bit(type); power += step) {
            check_shortest(type, power / step);
            check_shortest(type, power - 1);
            check_shortest(type, power);
            check_shortest(type, power + 1);
        }
    }
}

static void narrow_floats_are_the_float32_that_they_equal(void **state) {
    (void)state;
    for (number_type type = NUMBER_E2M1FN; type < NUMBER_FLOAT32; type++) {
        for (uint64_t bits = 0; bits <= model_all_bits(type); bits++) {
            uint32_t wide = bits_of_float((float)model_value(type, bits));
            printed wanted = print(NUMBER_FLOAT32, wide, NON_FINITE_BARE);
            expect(type, bits, NON_FINITE_BARE, wanted.text);
        }
    }
}

static void check_integer(number_type type, uint64_t bits) {
    char wanted[32];
    snprintf(wanted, sizeof wanted, "%.0Lf", model_value(type, bits) + 0);
    expect(type, bits, NON_FINITE_BARE, wanted);
}

static void integers_match_printf(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (number_type type = NUMBER_INT2; type <= NUMBER_UINT64; type++) {
        check_integer(type, model_top_bit(type));
        check_integer(type, model_all_bits(type));
        for (uint64_t i = 0, power = 1; i < 20; i++, power *= 10) {
            check_integer(type, power);
            check_integer(type, power - 1);
        }
        for (unsigned i = 0; i < 4000; i++) {
            check_integer(type, random_bits(&seed, type, i));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_are_laid_out_as_python_does),
        cmocka_unit_test(words_follow_the_style),
        cmocka_unit_test(floats_are_shortest_and_nearest),
        cmocka_unit_test(narrow_floats_are_the_float32_that_they_equal),
        cmocka_unit_test(integers_match_printf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
