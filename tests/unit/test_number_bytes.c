/* Base64, CRC-32C and varints, on every level, against bit-by-bit and byte-by-byte versions. */
#include "number/base64.h"
#include "number/crc32c.h"
#include "number/varints.h"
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

static void short_varints_are_read_up_to_a_long_one(void **state) {
    (void)state;
    uint64_t seed = 14;
    fenced input = fenced_new(4 * MOST + 8);
    for (size_t count = 0; count < MOST; count++) {
        uint64_t values[MOST];
        uint8_t bytes[4 * MOST + 8];
        uint8_t *end = bytes;
        for (size_t i = 0; i <= count; i++) {
            values[i] = i < count ? random_next(&seed) >> (36 + random_below(&seed, 28)) : 1 << 28;
            uint64_t rest = values[i];
            for (; rest >= 128; rest /= 128) {
                *end++ = 128 + rest % 128;
            }
            *end++ = rest;
        }
        span rest = fenced_copy(input, span_between(bytes, end), true);
        size_t width = count % 2 ? 4 : 8;
        uint8_t out[8 * MOST];
        assert_int_equal(varints_count(rest), count + 1);
        assert_int_equal(varints_read_short(&rest, width, out), count);
        assert_int_equal(rest.size, 5);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(load_uint(out + i * width, width), values[i]);
        }
    }
    fenced_free(input);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(base64_goes_both_ways),
        cmocka_unit_test(base64_faults_have_their_place),
        cmocka_unit_test(crc32c_matches_long_division),
        cmocka_unit_test(short_varints_are_read_up_to_a_long_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
