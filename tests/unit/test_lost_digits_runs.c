/* Lost digits in long lists, where the number layer must stop at the first such decimal. */
#include "cases.h"

#include "number/bits.h"

enum { VALUES = 600, ROOM = 64 * VALUES, ROUNDS = 200 };

/* What C prints of a float32 is within half a unit of it, however many digits it has. With 11
 * digits or more, a last one that is three off still rounds to that float, and is never 0. Zeros
 * after it change nothing. */
static size_t put_float(uint64_t *seed, bool is_spoiled, char *out) {
    float value = float_of_bits((uint32_t)(draw(seed) % 0x7f000000 + 1));
    int decimals = (int)(is_spoiled ? 10 + draw(seed) % 14 : draw(seed) % 24);
    int size = snprintf(out, 48, "%.*e", decimals, (double)value);
    char *last = out + 1 + decimals;
    if (is_spoiled) {
        *last = (char)(*last < '6' ? *last + 3 : *last - 3);
    }
    size_t zeros = decimals && draw(seed) % 2 ? draw(seed) % 12 : 0;
    memmove(last + 1 + zeros, last + 1, strlen("e+00"));
    memset(last + 1, '0', zeros);
    return (size_t)size + zeros;
}

static void check_list(uint64_t *seed, size_t spoiled) {
    char text[ROOM];
    char first[48] = "";
    size_t size = 0;
    for (size_t i = 0; i < VALUES; i++) {
        text[size++] = i ? ',' : '[';
        size_t length = put_float(seed, i == spoiled || i == spoiled + 9, text + size);
        if (i == spoiled) {
            memcpy(first, text + size, length);
        }
        size += length;
    }
    text[size++] = ']';
    outcome result = run_query("to=pb", (span){size, (const uint8_t *)text});
    assert_int_equal(result.code, TENCONV_OK);
    assert_string_equal(result.warnings,
                        *first ? "lost_precision inferred_dtype" : "inferred_dtype");
    if (*first) {
        assert_non_null(strstr(tenconv_warning_at(result.job, 0)->detail, first));
    }
    outcome_free(&result);
}

static void only_the_first_that_outruns_is_named(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (size_t round = 0; round < ROUNDS; round++) {
        check_list(&seed, round % 4 ? draw(&seed) % VALUES : VALUES);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(only_the_first_that_outruns_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
