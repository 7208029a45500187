#include <locale.h>

#include "number/parse.h"
#include "number/print.h"
#include "tests/unit/number_support.h"

static void expect(number_type type, const char *text, number_status status, uint64_t bits) {
    uint64_t got = 0;
    number_status got_status = number_parse(type, span_of(text), &got);
    if (got_status != status || (status <= NUMBER_LOST && got != bits)) {
        fail_msg("type %d, %.900s: status %d and bits %llx, not %d and %llx", type, text,
                 got_status, (unsigned long long)got, status, (unsigned long long)bits);
    }
}

static void forms_are_told_apart(void **state) {
    (void)state;
    static const struct {
        numeral_kind form;
        bool is_json;
        const char *texts[20];
    } groups[] = {
        {NUMERAL_INTEGER, true, {"0", "-0", "12345678901234567890123"}},
        {NUMERAL_INTEGER, false, {"+1", "007", "-00"}},
        {NUMERAL_REAL, true, {"0.5", "1e5", "-1.25E-007", "0e0"}},
        {NUMERAL_REAL, false, {"0.", ".5", "-.5e1", "1.e2", "01.5", "+1.0"}},
        {NUMERAL_NON_FINITE, false, {"nan", "-NaN", "+inf", "-Infinity", "INF"}},
        {NUMERAL_NONE,
         false,
         {"", "-", ".", "e5", ".e5", "1e", "1e+", "1.2.3", "--1", "0x10", "1 ", " 1", "1,5",
          "infinit", "nanx", "1f", "true", "12345678\xb9"}},
    };
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        for (const char *const *text = groups[i].texts; *text; text++) {
            bool is_json = !groups[i].is_json;
            assert_int_equal(number_classify(span_of(*text), &is_json), groups[i].form);
            assert_int_equal(is_json, groups[i].is_json);
            if (groups[i].form == NUMERAL_NONE) {
                expect(NUMBER_FLOAT32, *text, NUMBER_SYNTAX, 0);
            }
        }
    }
}

static void integers_are_exact_or_refused(void **state) {
    (void)state;
    for (number_type type = NUMBER_BOOL; type <= NUMBER_UINT64; type++) {
        uint64_t lowest = models[type].is_signed ? model_top_bit(type) : 0;
        uint64_t highest = (lowest - 1) & model_all_bits(type);
        char text[64];
        for (int decimals = 0; decimals < 2; decimals++) {
            snprintf(text, sizeof text, "%.*Lf", decimals, model_value(type, lowest));
            expect(type, text, NUMBER_OK, lowest);
            snprintf(text, sizeof text, "%.*Lf", decimals, model_value(type, highest));
            expect(type, text, NUMBER_OK, highest);
            snprintf(text, sizeof text, "%.*Lf", decimals, model_value(type, lowest) - 1);
            expect(type, text, NUMBER_RANGE, 0);
            snprintf(text, sizeof text, "%.*Lf", decimals, model_value(type, highest) + 1);
            expect(type, text, NUMBER_RANGE, 0);
        }
        expect(type, "-0", NUMBER_OK, 0);
        expect(type, "0.001e3", NUMBER_OK, 1);
        expect(type, "0e536870000", NUMBER_OK, 0);
        expect(type, "1e536870000", NUMBER_RANGE, 0);
        expect(type, "1e-536870000", NUMBER_FRACTION, 0);
        expect(type, "1.00000000000000000000000001", NUMBER_FRACTION, 0);
        expect(type, "nan", NUMBER_FRACTION, 0);
        expect(type, "-inf", NUMBER_RANGE, 0);
    }
}

static void special_values_follow_the_type(void **state) {
    (void)state;
    expect(NUMBER_FLOAT32, "-nan", NUMBER_OK, 0x7fc00000);
    expect(NUMBER_FLOAT16, "-inf", NUMBER_OK, 0xfc00);
    expect(NUMBER_E5M2, "Infinity", NUMBER_OK, 0x7c);
    expect(NUMBER_E4M3FN, "NaN", NUMBER_OK, 0x7f);
    expect(NUMBER_E4M3FN, "inf", NUMBER_RANGE, 0);
    expect(NUMBER_E4M3FN, "-0", NUMBER_OK, 0x80);
    expect(NUMBER_E2M1FN, "nan", NUMBER_RANGE, 0);
    expect(NUMBER_E2M1FN, "-inf", NUMBER_RANGE, 0);
    expect(NUMBER_E2M1FN, "-0", NUMBER_OK, 8);
    expect(NUMBER_E2M1FN, "5", NUMBER_LOST, 6);
    expect(NUMBER_E4M3FNUZ, "nan", NUMBER_OK, 0x80);
    expect(NUMBER_E4M3FNUZ, "-0.0", NUMBER_OK, 0);
    expect(NUMBER_E5M2FNUZ, "-1e-30", NUMBER_LOST, 0);
    expect(NUMBER_FLOAT64, "1e99999999999999999999999", NUMBER_RANGE, 0);
    expect(NUMBER_FLOAT64, "-1e-99999999999999999999999", NUMBER_LOST, UINT64_C(1) << 63);
}

static void only_integer_literals_report_lost_digits(void **state) {
    (void)state;
    expect(NUMBER_FLOAT32, "16777216", NUMBER_OK, 0x4b800000);
    expect(NUMBER_FLOAT32, "16777217", NUMBER_LOST, 0x4b800000);
    expect(NUMBER_FLOAT32, "16777217.0", NUMBER_OK, 0x4b800000);
    expect(NUMBER_FLOAT32, "1267650600228229401496703205376", NUMBER_OK, 0x71800000);
    expect(NUMBER_FLOAT32, "1267650600228229401496703205377", NUMBER_LOST, 0x71800000);
    expect(NUMBER_FLOAT64, "00000000000000000000001", NUMBER_OK, bits_of_double(1));
}

static void expect_rounded(number_type type, const char *text, uint64_t bits) {
    number_status fitting = bits == 0 ? NUMBER_LOST : NUMBER_OK;
    expect(type, text, bits > model_largest(type) ? NUMBER_RANGE : fitting, bits);
}

/* The exact decimal of the boundary above a float, then the same a hair up and a hair down. */
static void check_boundary(number_type type, uint64_t below) {
    char text[1024];
    long double middle = (model_magnitude(type, below) + model_magnitude(type, below + 1)) / 2;
    snprintf(text, sizeof text, "%.*Le", type == NUMBER_FLOAT64 ? 900 : 120, middle);
    expect_rounded(type, text, below + below % 2);
    char *last = strchr(text, 'e') - 1;
    *last = '1';
    expect_rounded(type, text, below + 1);
    for (*last = '0'; *last == '0' || *last == '.'; last--) {
        *last = *last == '.' ? '.' : '9';
    }
    --*last;
    expect_rounded(type, text, below);
}

static void every_float_type_rounds_once(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (number_type type = NUMBER_E2M1FN; type <= NUMBER_FLOAT64; type++) {
        for (uint64_t i = 0; i < (type == NUMBER_E2M1FN ? 8 : 100); i++) {
            check_boundary(type, i);
            check_boundary(type, model_largest(type) - i);
        }
        for (int i = 0; i < 2000 && model_size(type) > 1; i++) {
            check_boundary(type, random_below(&seed, model_largest(type)));
        }
    }
}

static void random_decimals_match_the_c_library(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 100000; i++) {
        char text[64];
        size_t size = 2 + random_below(&seed, 28);
        for (size_t at = 0; at < size; at++) {
            text[at] = (char)('0' + random_below(&seed, 10));
        }
        size_t point = random_below(&seed, size);
        text[point] = '.';
        text[(point + 1) % size] = '7';
        int reach = i % 2 ? 60 : 350;
        snprintf(text + size, 16, "e%d", (int)random_below(&seed, 2 * reach) - reach);
        expect_rounded(NUMBER_FLOAT32, text, bits_of_float(strtof(text, NULL)));
        expect_rounded(NUMBER_FLOAT64, text, bits_of_double(strtod(text, NULL)));
    }
}

static void the_last_of_a_million_digits_counts(void **state) {
    (void)state;
    enum { ZEROS = 1000000, ROOM = ZEROS + 64 };
    static char text[ROOM];
    snprintf(text, ROOM, "16777217.%0*d", ZEROS, 0);
    expect(NUMBER_FLOAT32, text, NUMBER_OK, 0x4b800000);
    expect(NUMBER_INT32, text, NUMBER_OK, 16777217);
    snprintf(text, ROOM, "16777217.%0*d", ZEROS, 1);
    expect(NUMBER_FLOAT32, text, NUMBER_OK, 0x4b800001);
    snprintf(text, ROOM, "0.%0*de%d", ZEROS, 5, ZEROS);
    expect(NUMBER_FLOAT64, text, NUMBER_OK, bits_of_double(5));
    snprintf(text, ROOM, "1%0*d", ZEROS, 0);
    expect(NUMBER_FLOAT64, text, NUMBER_RANGE, 0);
}

static void nothing_past_the_text_is_read(void **state) {
    (void)state;
    const char *whole = "-123456789012.123456789012e+12";
    fenced memory = fenced_new(1);
    for (size_t size = 0; size <= strlen(whole); size++) {
        char text[64] = {0};
        memcpy(text, whole, size);
        char *end = NULL;
        double wanted = strtod(text, &end);
        double got = 0;
        number_status status =
            number_parse(NUMBER_FLOAT64, fenced_copy(memory, span_of(text), true), &got);
        assert_int_equal(status, size > 0 && *end == 0 ? NUMBER_OK : NUMBER_SYNTAX);
        assert_true(status != NUMBER_OK || got == wanted);
    }
    fenced_free(memory);
}

static void a_comma_locale_changes_nothing(void **state) {
    (void)state;
    if (!setlocale(LC_NUMERIC, "de_DE") && !setlocale(LC_NUMERIC, "de_DE.UTF-8")) {
        skip();
    }
    assert_int_equal(*localeconv()->decimal_point, ',');
    double value = 1.5;
    uint8_t text[NUMBER_TEXT_ROOM];
    uint8_t *end = number_print(NUMBER_FLOAT64, &value, NON_FINITE_BARE, text);
    assert_true(span_is(span_between(text, end), "1.5"));
    expect(NUMBER_FLOAT64, "1.5", NUMBER_OK, bits_of_double(value));
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forms_are_told_apart),
        cmocka_unit_test(integers_are_exact_or_refused),
        cmocka_unit_test(special_values_follow_the_type),
        cmocka_unit_test(only_integer_literals_report_lost_digits),
        cmocka_unit_test(every_float_type_rounds_once),
        cmocka_unit_test(random_decimals_match_the_c_library),
        cmocka_unit_test(the_last_of_a_million_digits_counts),
        cmocka_unit_test(nothing_past_the_text_is_read),
        cmocka_unit_test(a_comma_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
