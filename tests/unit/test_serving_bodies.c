/* Rows against columns, what rows cost, and the header of a binary body. */
#include "cases.h"

#include "api/job.h"

static void add_input(FILE *text, uint64_t *seed, const char *name, uint64_t rows) {
    static const char *const kinds[][2] = {{"DT_INT64", "int64_val: %d"},
                                           {"DT_FLOAT", "float_val: %d.5"},
                                           {"DT_STRING", "string_val: '%d\\377'"},
                                           {"DT_STRING", "string_val: '%d'"}};
    static const uint64_t dims[] = {1, 2, 3, 70};
    size_t kind = draw(seed) % COUNT_OF(kinds);
    uint64_t count = rows;
    fprintf(text, "inputs { key: '%s' value { dtype: %s tensor_shape { dim { size: %d }", name,
            kinds[kind][0], (int)rows);
    for (uint64_t rank = draw(seed) % 3; rank--;) {
        uint64_t dim = dims[draw(seed) % (count > 99 ? 3 : 4)];
        fprintf(text, " dim { size: %d }", (int)dim);
        count *= dim;
    }
    fputs(" } ", text);
    const char *mark = strstr(kinds[kind][1], "%d");
    for (uint64_t given = draw(seed) % 3 ? draw(seed) % (count + 1) : count; given--;) {
        fprintf(text, "%.*s%d%s ", (int)(mark - kinds[kind][1]), kinds[kind][1],
                (int)(draw(seed) % 100), mark + 2);
    }
    fputs("} }\n", text);
}

/* Short and long rows, of whole and short lists, each take a path of their own. */
static void rows_hold_what_columns_do(void **state) {
    (void)state;
    static const char *const ways[] = {"to=serving-request&layout=rows",
                                       "to=serving-response&layout=rows&pretty=true",
                                       "to=serving-response&layout=columns"};
    for (uint64_t turn = 0, seed = 1; turn < 120; turn++) {
        char *input = NULL;
        size_t size = 0;
        FILE *text = open_memstream(&input, &size);
        uint64_t rows = 1 + draw(&seed) % 6;
        add_input(text, &seed, "a", rows);
        add_input(text, &seed, "b_bytes", rows);
        fclose(text);
        outcome columns = run_query("to=serving-request", span_of(input));
        outcome there = run_query(ways[turn % COUNT_OF(ways)], span_of(input));
        outcome back = run_query("to=serving-request", answer_of(&there));
        assert_int_equal(back.code, TENCONV_OK);
        assert_string_equal(back.warnings, "inferred_dtype");
        assert_string_equal(back.bytes, columns.bytes);
        outcome_free(&columns);
        outcome_free(&there);
        outcome_free(&back);
        free(input);
    }
}

static void implied_rows_are_not_held(void **state) {
    (void)state;
    static const char *const inputs[] = {
        "dtype: DT_UINT8 tensor_shape { dim { size: 500000 } } int_val: 7",
        "dtype: DT_UINT8 tensor_shape { dim { size: 5 } dim { size: 100000 } } int_val: 7"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        outcome rows = run_query("to=serving-request&layout=rows&name=x", span_of(inputs[i]));
        const plan *held = &rows.job->work.plan;
        assert_true(rows.size > 1000000);
        assert_true(held->literal.size + held->steps.size < 4096);
        outcome_free(&rows);
    }
}

/* `extra` is how much longer than the JSON its header says that it is. */
static void expect_with_header(const char *start, const char *end, int extra, const char *values) {
    static const char json[] = "{\"outputs\":[{\"name\":\"y\",\"shape\":[2],\"datatype\":\"UINT8\","
                               "\"parameters\":{\"binary_data_size\":2}}]}";
    char body[256];
    char answer[256] = "";
    int size = snprintf(body, sizeof body, "%s%s%s", start, json, end);
    tenconv_input input = {.data = body,
                           .size = (size_t)size,
                           .header_size = (uint64_t)(size - (int)strlen(end) + extra)};
    tenconv_job *job = new_exact_job(NULL);
    assert_int_equal(tenconv_add_input(job, &input), TENCONV_OK);
    assert_int_equal(tenconv_run(job, "convert"), values ? TENCONV_OK : TENCONV_MALFORMED);
    if (values) {
        tenconv_read(job, answer, sizeof answer - 1);
        assert_non_null(strstr(answer, values));
    }
    tenconv_job_free(job);
}

static void the_header_says_where_raw_bytes_start(void **state) {
    (void)state;
    expect_with_header("", "\nA\n", 1, "[65,10]");
    expect_with_header("\xef\xbb\xbf", "\nA\n", 1, "[65,10]");
    expect_with_header("", "\nA", 0, "[10,65]");
    expect_with_header("", "\nA\n", 0, NULL);
    expect_with_header("", "\nA", 1, NULL);
    expect_with_header("", "xAB", 1, NULL);
    expect_with_header("", "A", -1, NULL);
    expect_with_header("", "AB", 99, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_hold_what_columns_do),
                                       cmocka_unit_test(implied_rows_are_not_held),
                                       cmocka_unit_test(the_header_says_where_raw_bytes_start)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
