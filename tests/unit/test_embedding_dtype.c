/* Embeddings in base64 whose dtype the answer does not name. */
#include "cases.h"

#include "number/base64.h"
#include "number/cast.h"
#include "number/cpu.h"
#include "tensor/dtype.h"

enum { SIZE = 256 };

/* Bell-shaped, between -1 and 1. */
static float draw_value(uint64_t *seed) {
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += (double)(draw(seed) % 1000003) / 1000003;
    }
    return (float)(sum / 2 - 1);
}

static span draw_row(uint64_t *seed, int32_t type, uint8_t *room) {
    const dtype *to = dtype_of(type);
    for (size_t i = 0; i < SIZE; i++) {
        float value = draw_value(seed);
        value = type == DTYPE_INT8 ? (float)(int)(value * 127) : value / 8;
        number_status status = NUMBER_OK;
        number_cast(NUMBER_FLOAT32, &value, 1, to->number, room + i * dtype_size(to), &status);
    }
    return (span){SIZE * dtype_size(to), room};
}

static outcome read_row(const char *query, span row) {
    uint8_t text[SIZE * 8];
    uint8_t *end = put_span(text, span_of("{\"data\":[{\"embedding\":\""));
    end = put_span(base64_encode(cpu_detect(), row, end), span_of("\"}]}"));
    return run_query(query, span_between(text, end));
}

static void assert_read_as_it_is(const char *query, span row) {
    outcome result = read_row(query, row);
    assert_int_equal(result.code, TENCONV_OK);
    assert_int_equal(result.size, row.size);
    assert_memory_equal(result.bytes, row.data, row.size);
    outcome_free(&result);
}

static void smaller_dtypes_are_refused_until_they_are_named(void **state) {
    (void)state;
    static const int32_t types[] = {DTYPE_FLOAT16, DTYPE_BFLOAT16, DTYPE_INT8};
    uint8_t room[SIZE * sizeof(float)];
    for (uint64_t i = 0, seed = 1; i < 30; i++) {
        int32_t type = types[i % COUNT_OF(types)];
        span row = draw_row(&seed, type, room);
        outcome result = read_row("to=raw", row);
        assert_int_equal(result.code, TENCONV_INVALID_VALUE);
        char text[64];
        snprintf(text, sizeof text, "such as dtype=embedding:%s or", dtype_of(type)->name);
        assert_non_null(strstr(tenconv_error(result.job)->detail, text));
        outcome_free(&result);

        snprintf(text, sizeof text, "to=raw&dtype=%s", dtype_of(type)->name);
        assert_read_as_it_is(text, row);
        assert_read_as_it_is("to=raw&dtype=float32", row);
    }
}

static void float32_is_read_and_no_dtype_changes_it(void **state) {
    (void)state;
    uint8_t room[SIZE * sizeof(float)];
    for (uint64_t i = 0, seed = 2; i < 30; i++) {
        span row = draw_row(&seed, DTYPE_FLOAT32, room);
        assert_read_as_it_is("to=raw", row);
        outcome result = read_row("to=raw&dtype=float16", row);
        assert_int_equal(result.code, TENCONV_INVALID_DTYPE);
        outcome_free(&result);
    }
}

/* As a mock server gives them, or one that has overflowed. */
static void a_repeated_value_proves_nothing(void **state) {
    (void)state;
    static const float values[] = {0.1F, 0, 1e-30F, __builtin_nanf("")};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        float row[SIZE];
        for (size_t k = 0; k < SIZE; k++) {
            row[k] = values[i];
        }
        assert_read_as_it_is("to=raw", (span){sizeof row, (const uint8_t *)row});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(smaller_dtypes_are_refused_until_they_are_named),
        cmocka_unit_test(float32_is_read_and_no_dtype_changes_it),
        cmocka_unit_test(a_repeated_value_proves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
