/* Base64, CRC-32C and the scans, on every level, against bit-by-bit and byte-by-byte versions. */
#include <ctype.h>

#include "number/base64.h"
#include "number/crc32c.h"
#include "number/scan.h"
#include "tests/unit/number_support.h"

enum { MOST = 400 };

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static uint8_t *random_bytes(uint64_t *seed, fenced memory, size_t size) {
    for (uint8_t *at = memory.end - size; at < memory.end; at++) {
        *at = (uint8_t)random_next(seed);
    }
    return memory.end - size;
}

static unsigned bit_at(span bytes, size_t index) {
    return index / 8 < bytes.size ? bytes.data[index / 8] >> (7 - index % 8) & 1 : 0;
}

static void expect_decoded(span text, bool skip_spaces, span bytes, ptrdiff_t fault) {
    fenced input = fenced_new(text.size);
    fenced output = fenced_new(text.size);
    text = fenced_copy(input, text, true);
    uint8_t *out = output.end - base64_bytes_room(text.size);
    FOR_EACH_LEVEL(cpu) {
        size_t size = SIZE_MAX;
        const uint8_t *got = base64_decode(cpu, text, skip_spaces, out, &size);
        assert_int_equal(got ? got - text.data : -1, fault);
        assert_true(span_equal((span){size, out}, bytes));
    }
    fenced_free(input);
    fenced_free(output);
}

static void base64_goes_both_ways(void **state) {
    (void)state;
    uint64_t seed = 9;
    fenced input = fenced_new(MOST);
    fenced output = fenced_new(2 * MOST);
    for (size_t size = 0; size < MOST; size++) {
        span bytes = {size, random_bytes(&seed, input, size)};
        span text = {base64_text_size(size), output.end - base64_text_size(size)};
        uint8_t wanted[2 * MOST];
        for (size_t i = 0; i < text.size; i++) {
            unsigned value = 0;
            for (size_t bit = 0; bit < 6; bit++) {
                value = value << 1 | bit_at(bytes, 6 * i + bit);
            }
            wanted[i] = 6 * i < 8 * size ? alphabet[value] : '=';
        }
        FOR_EACH_LEVEL(cpu) {
            assert_true(base64_encode(cpu, bytes, output.end - text.size) == output.end);
            assert_memory_equal(text.data, wanted, text.size);
        }
        expect_decoded(text, false, bytes, -1);
        for (size_t i = 0; i < text.size; i++) {
            wanted[i] = wanted[i] == '+' ? '-' : wanted[i] == '/' ? '_' : wanted[i];
        }
        expect_decoded((span){(8 * size + 5) / 6, wanted}, false, bytes, -1);
    }
    fenced_free(input);
    fenced_free(output);
}

static void base64_faults_have_their_place(void **state) {
    (void)state;
    expect_decoded(span_of("QU\r\nJDRA=\n=\n"), false, span_of("ABCD"), -1);
    expect_decoded(span_of(" Q U\tJ D "), true, span_of("ABC"), -1);
    expect_decoded(span_of("QUJD RA"), false, span_of("ABC"), 4);
    expect_decoded(span_of("QUJDR"), false, span_of("ABC"), 5);
    expect_decoded(span_of("QUJD="), false, span_of("ABC"), 4);
    expect_decoded(span_of("QQ="), false, span_of("A"), 3);
    expect_decoded(span_of("QUI=="), false, span_of("AB"), 4);
    expect_decoded(span_of("QQ==QQ=="), false, span_of("A"), 4);
    static const uint8_t zeros[MOST];
    for (int byte = 0; byte < 256; byte++) {
        if (!(byte && (strchr(alphabet, byte) || strchr("-_=\r\n", byte)))) {
            uint8_t text[128];
            size_t place = 4 + (size_t)byte % 100;
            memset(text, 'A', sizeof text);
            text[place] = (uint8_t)byte;
            expect_decoded((span){sizeof text, text}, false, (span){place * 3 / 4, zeros},
                           (ptrdiff_t)place);
        }
    }
}

static void crc32c_matches_long_division(void **state) {
    (void)state;
    uint64_t seed = 10;
    fenced input = fenced_new(MOST);
    for (size_t size = 0; size < MOST; size++) {
        const uint8_t *bytes = random_bytes(&seed, input, size);
        uint32_t wanted = UINT32_MAX;
        for (size_t bit = 0; bit < 8 * size; bit++) {
            wanted = wanted >> 1 ^ ((wanted ^ bytes[bit / 8] >> bit % 8) & 1 ? 0x82f63b78 : 0);
        }
        size_t cut = random_below(&seed, size + 1);
        FOR_EACH_LEVEL(cpu) {
            uint32_t first = crc32c_extend(cpu, 0, (span){cut, bytes});
            assert_int_equal(crc32c_extend(cpu, first, (span){size - cut, bytes + cut}), ~wanted);
            assert_int_equal(crc32c_extend(cpu, 0, span_of("123456789")), 0xe3069283);
        }
    }
    fenced_free(input);
}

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(base64_goes_both_ways),
        cmocka_unit_test(base64_faults_have_their_place),
        cmocka_unit_test(crc32c_matches_long_division),
        cmocka_unit_test(bracket_scans_match_a_plain_loop),
        cmocka_unit_test(text_scans_match_a_plain_loop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
