/* The scans, on every level, against plain loops. */
#include <ctype.h>

#include "number/scan.h"
#include "tests/unit/number_support.h"

/* Made of `pieces`, but for one byte that may be any. */
static const uint8_t *random_text(uint64_t *seed, const char *const *pieces, size_t count,
                                  fenced memory) {
    uint8_t *at = memory.end;
    while (random_below(seed, 200) && at - memory.start > 8) {
        span piece = span_of(pieces[random_below(seed, count)]);
        at -= piece.size;
        put_span(at, piece);
    }
    if (at < memory.end) {
        at[random_below(seed, (size_t)(memory.end - at))] = (uint8_t)random_next(seed);
    }
    return at;
}

static void bracket_scans_match_a_plain_loop(void **state) {
    (void)state;
    static const char *const pieces[] = {"1", "23,",   "4, ", "-56", ",", "],[", "[",
                                         "]", "]],[[", "{",   "}",   "(", ")"};
    uint64_t seed = 11;
    fenced input = fenced_new(1);
    for (size_t i = 0; i < 20000; i++) {
        const uint8_t *text = random_text(&seed, pieces, 5 + i % 9, input);
        const bracket_scan start = {1 + random_below(&seed, 6), 7, i % 50 == 0};
        bracket_scan wanted = start;
        const uint8_t *at = text;
        for (; at < input.end && wanted.depth > 0 && !(*at && strchr("\"'/", *at)); at++) {
            wanted.depth += *at && strchr("[{(", *at);
            wanted.depth -= *at && strchr("]})", *at);
            wanted.commas += *at == ',';
            wanted.has_reals |= *at == '.' || isalpha(*at);
        }
        FOR_EACH_LEVEL(cpu) {
            bracket_scan got = start;
            assert_int_equal(scan_brackets(cpu, text, input.end, &got) - text, at - text);
            assert_int_equal(got.depth, wanted.depth);
            assert_int_equal(got.commas, wanted.commas);
            assert_int_equal(got.has_reals, wanted.has_reals);
        }
    }
    fenced_free(input);
}

static void text_scans_match_a_plain_loop(void **state) {
    (void)state;
    static const char *const pieces[] = {"a", " ", "\x7f", "!#[]"};
    uint64_t seed = 12;
    fenced input = fenced_new(1);
    for (size_t i = 0; i < 5000; i++) {
        const uint8_t *text = random_text(&seed, pieces, COUNT_OF(pieces), input);
        uint8_t quote = i % 2 ? '"' : '\'';
        const uint8_t *at = text;
        while (at < input.end && *at != quote && *at != '\\' && (isprint(*at) || *at == 0x7f)) {
            at++;
        }
        FOR_EACH_LEVEL(cpu) {
            assert_int_equal(scan_plain_text(cpu, text, input.end, quote) - text, at - text);
        }
    }
    fenced_free(input);
}

static void quoted_integers_are_passed_to_a_place_outside_strings(void **state) {
    (void)state;
    static const char *const pieces[] = {"\"1\",", "\"-234\", ", "\"5,6\",\n", "78"};
    uint64_t seed = 13;
    fenced input = fenced_new(1);
    for (size_t i = 0; i < 5000; i++) {
        const uint8_t *text = random_text(&seed, pieces, COUNT_OF(pieces), input);
        bracket_scan scan = {0};
        const uint8_t *stop = scan_quoted_integers(text, input.end, &scan);
        size_t quotes = 0;
        for (const uint8_t *at = text; at < stop; at++) {
            assert_true(*at && strchr("0123456789-\", \n", *at));
            quotes += *at == '"';
            scan.commas -= *at == ',';
        }
        assert_true(quotes % 2 == 0 && scan.commas == 0);
    }
    span list = span_of(",\"123456\",\"123456\",\"123456\",\"123456\",\"123456\"]");
    assert_true(scan_quoted_integers(list.data, span_end(list), &(bracket_scan){0}) >=
                list.data + 24);
    fenced_free(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bracket_scans_match_a_plain_loop),
        cmocka_unit_test(text_scans_match_a_plain_loop),
        cmocka_unit_test(quoted_integers_are_passed_to_a_place_outside_strings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
