/* JSON Lines that are loaded in batches give what whole columns do, in little memory. */
#include "in_parts.h"

static const char *pick(uint64_t *seed, const char *const *texts, size_t count) {
    return texts[draw(seed) % count];
}

/* The later a number stands here, the wider a dtype it needs. The caller frees the text. */
static span draw_lines(uint64_t *seed) {
    static const char *const numbers[] = {"1",          "-7",  "300",       "null",
                                          "4294967296", "0.5", "151.215297"};
    static const char *const words[] = {"\"\"", "\"a\\nb\"", "\"NaN\"", "null"};
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    size_t kinds = 2 + draw(seed) % (COUNT_OF(numbers) - 1);
    for (size_t rows = 3 + draw(seed) % 60; rows--;) {
        fprintf(out, "{\"id\":%s,", pick(seed, numbers, draw(seed) % 8 ? 2 : kinds));
        fprintf(out, "\"pair\":[1,%s],\"ragged\":[", pick(seed, numbers, kinds));
        for (size_t left = draw(seed) % 4; left--;) {
            fprintf(out, "%s%s", pick(seed, numbers, kinds), left ? "," : "");
        }
        fprintf(out, "],\"word\":%s", pick(seed, words, COUNT_OF(words)));
        fputs(draw(seed) % 9 ? "" : ",\"r\\u00e4re\":2", out);
        fputs(draw(seed) % 200 ? ",\"flag\":true}\n" : "}\n\n", out);
    }
    fclose(out);
    return (span){size, (const uint8_t *)text};
}

static void batches_give_what_whole_columns_do(void **state) {
    (void)state;
    static const char *const operations[] = {"op=inspect", "op=inspect&stats=false", "to=jsonl"};
    static const char *const variations[] = {"",
                                             "missing=0",
                                             "missing=0.25&exclude=flag",
                                             "missing=refuse",
                                             "tensor=ragged",
                                             "tensor=ragged/row_lengths",
                                             "tensor=id&dtype=int64",
                                             "match=id&cast=float16",
                                             "slice=2:-2",
                                             "record=2:40",
                                             "pad=0",
                                             "tensor=pair&shape=-1,2",
                                             "tensor=pair&transpose=1,0",
                                             "dtype=word:float32"};
    trials all = {QUERIES(operations), QUERIES(variations), .part_bits = 10};
    for (uint64_t start = 0; start < 25; start++) {
        uint64_t seed = start;
        try_each_query(&all, &seed, "", draw_lines(&seed));
    }
    assert_in_range(all.successes, all.runs / 2, all.runs - all.runs / 20);
}

static span many_rows(const char *last) {
    return repeat_between(span_of(""),
                          span_of("{\"a\":1,\"b\":[1,2,3],\"\\u00e9\":\"x\\ny\"}\n"
                                  "{\"\\u00e9\":null,\"b\":[],\"a\":2}\n"),
                          200000, span_of(last));
}

static void memory_does_not_grow_with_the_rows(void **state) {
    (void)state;
    enum { LIMIT = 4000000 };
    static const char *const queries[] = {"op=inspect", "op=inspect&stats=false", "to=jsonl",
                                          "to=csv&tensor=a"};
    span file = many_rows("{\"a\":0.5}");
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        char query[128];
        snprintf(query, sizeof query, "max_tensor=%d&%s", LIMIT, queries[i]);
        cost took = cost_of(query, file);
        assert_string_equal(tenconv_code_at(took.code)->name, tenconv_code_at(TENCONV_OK)->name);
        assert_in_range(took.peak, 1, LIMIT);
    }
    free((void *)file.data);
}

static void cells_that_were_dropped_are_found_again(void **state) {
    (void)state;
    span file = many_rows("{\"a\":7}");
    outcome roomy = run_query("to=npy&tensor=a", file);
    outcome tight = run_query("to=npy&tensor=a&max_tensor=4000000", file);
    assert_int_equal(tight.code, TENCONV_OK);
    assert_true(span_equal(answer_of(&roomy), answer_of(&tight)));
    outcome_free(&roomy);
    outcome_free(&tight);
    free((void *)file.data);
}

static void a_new_key_on_each_row_is_refused_early(void **state) {
    (void)state;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (int i = 0; i < 20000; i++) {
        fprintf(out, "{\"k%d\":1}\n", i);
    }
    fclose(out);
    cost took = cost_of("op=inspect", (span){size, (const uint8_t *)text});
    assert_int_equal(took.code, TENCONV_TOO_LARGE);
    assert_in_range(took.peak, 1, 64 << 20);
    free(text);
}

static void too_many_columns_are_refused(void **state) {
    (void)state;
    span body = repeat_between(span_of("{\"dataframe_split\":{\"data\":[["), span_of("1,"), 2000000,
                               span_of("1]]}}"));
    cost took = cost_of("op=inspect", body);
    assert_int_equal(took.code, TENCONV_TOO_LARGE);
    assert_in_range(took.peak, 1, 128 << 20);
    free((void *)body.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_give_what_whole_columns_do),
        cmocka_unit_test(memory_does_not_grow_with_the_rows),
        cmocka_unit_test(cells_that_were_dropped_are_found_again),
        cmocka_unit_test(too_many_columns_are_refused),
        cmocka_unit_test(a_new_key_on_each_row_is_refused_early),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
