/* Statistics, comparisons and the choice of quotes have the same bits with any threads as with
 * none, and find what stands where two blocks meet. */
#include "executors.h"
#include "number_support.h"

enum { BLOCK = 64 * 1024, COUNT = 5 * BLOCK + 77 };

/* Its `b` is left out if it is empty. The caller frees the answer. */
static char *answer_with(test_executor *threads, const char *operation, const char *query, span a,
                         span b) {
    tenconv_job *job = new_lent_job(threads, NULL);
    set_options(job, query);
    tenconv_add_input(job, &(tenconv_input){.data = a.data, .size = a.size});
    if (b.size) {
        tenconv_add_input(job, &(tenconv_input){"b", .data = b.data, .size = b.size});
    }
    assert_int_equal(tenconv_run(job, operation), TENCONV_OK);
    size_t size = tenconv_measure(job);
    char *answer = calloc(size + 1, 1);
    tenconv_read(job, answer, size);
    tenconv_job_free(job);
    return answer;
}

static void assert_alike(const char *operation, const char *query, span a, span b,
                         const char *const *parts) {
    char *alone = answer_with(&(test_executor){0}, operation, query, a, b);
    for (; *parts; parts++) {
        if (!strstr(alone, *parts)) {
            fail_msg("%.2000s lacks %s", alone, *parts);
        }
    }
    static const size_t counts[] = {1, 2, MOST_TEST_THREADS};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        test_executor threads = {counts[i], .seed = a.size + i};
        char *shared = answer_with(&threads, operation, query, a, b);
        assert_true(threads.offers > 0);
        assert_true(strcmp(shared, alone) == 0);
        free(shared);
    }
    free(alone);
}

#define PARTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* From -1 to 1, and up against the fence. */
static float *draw_floats(fenced memory, uint64_t seed) {
    float *values = (float *)memory.end - COUNT;
    for (size_t i = 0; i < COUNT; i++) {
        values[i] = (float)(draw(&seed) % 2000001) / 1e6F - 1;
    }
    return values;
}

static span as_span(const float *values) {
    return (span){COUNT * sizeof *values, (const uint8_t *)values};
}

static void statistics_are_alike(void **state) {
    (void)state;
    fenced memory = fenced_new(COUNT * sizeof(float));
    float *values = draw_floats(memory, 1);
    values[(size_t)2 * BLOCK - 1] = values[(size_t)2 * BLOCK] = values[COUNT - 1] = -9;
    values[(size_t)3 * BLOCK] = values[(size_t)4 * BLOCK] = 9;
    values[COUNT - 2] = values[7] = INFINITY;
    for (size_t i = BLOCK - 15; i < BLOCK + 5; i++) {
        values[i] = NAN;
    }
    assert_alike("inspect", "from=raw&dtype=float32", as_span(values), (span){0},
                 PARTS("\"min_at\":[131071]", "\"max_at\":[196608]", "\"inf_at\":[[7],[327755]]",
                       "[65535],[65536]]", "\"nan\":20"));
    assert_alike("inspect", "from=raw&dtype=int16", as_span(values), (span){0}, PARTS("\"std\""));
    fenced_free(memory);
}

static void comparisons_are_alike(void **state) {
    (void)state;
    fenced memory[] = {fenced_new(COUNT * sizeof(float)), fenced_new(COUNT * sizeof(float))};
    float *a = draw_floats(memory[0], 2), *b = draw_floats(memory[1], 2);
    for (size_t i = 0; i < COUNT; i++) {
        b[i] *= 1.000001F;
    }
    for (size_t i = BLOCK; i < COUNT; i += BLOCK) {
        b[i - 1] = b[i] = 5;
    }
    assert_alike("diff", "from=raw&dtype=float32&rtol=1e-5", as_span(a), as_span(b),
                 PARTS("\"mismatched\":10", "[65535]", "[65536]"));
    fenced_free(memory[0]);
    fenced_free(memory[1]);
}

static void one_large_integer_anywhere_brings_quotes(void **state) {
    (void)state;
    static const size_t places[] = {2 * BLOCK - 1, (size_t)2 * BLOCK, COUNT - 1};
    int64_t *values = calloc(COUNT, sizeof *values);
    span bytes = {COUNT * sizeof *values, (const uint8_t *)values};
    for (size_t i = 0; i < 2 * COUNT_OF(places); i++) {
        values[places[i / 2]] = -(INT64_C(1) << 53) + (int64_t)(i % 2);
        assert_alike("convert", "from=raw&dtype=int64&to=json", bytes, (span){0},
                     PARTS(i % 2 ? "[0," : "[\"0\","));
    }
    free(values);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(statistics_are_alike),
                                       cmocka_unit_test(comparisons_are_alike),
                                       cmocka_unit_test(one_large_integer_anywhere_brings_quotes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
