/* What files of many records cost, and that large ones come back as they were. */
#include "spelled.h"

#include "api/job.h"

static size_t peak_of(const char *query, span input, tenconv_code code) {
    cost took = cost_of(query, input);
    assert_string_equal(tenconv_code_at(took.code)->name, tenconv_code_at(code)->name);
    return took.peak;
}

enum { MANY = 20000, SLACK = 200000 };

static void columns_cost_their_values(void **state) {
    (void)state;
    span file = spell_many("", ROW(INTS("a", "01") INTS("b", "0102030405060708")), MANY, "");
    assert_in_range(peak_of("op=inspect", file, TENCONV_OK), MANY * 72, MANY * 72 + SLACK);
    assert_in_range(peak_of("op=inspect&tensor=a", file, TENCONV_OK), MANY * 8, MANY * 8 + SLACK);
    assert_in_range(peak_of("op=inspect&record=7", file, TENCONV_OK), 1, SLACK);
    outcome one = run_query("op=inspect&record=7", file);
    assert_int_equal(one.job->work.read.doc.record_count, MANY);
    outcome_free(&one);
    free((void *)file.data);
}

static void a_new_feature_in_each_record_is_refused_before_its_lengths(void **state) {
    (void)state;
    span file = spell_many("", ROW(INTS("f#", "01")), MANY, "");
    assert_in_range(peak_of("op=inspect", file, TENCONV_TOO_LARGE), 1, MANY * 1280);
    peak_of("op=inspect&tensor=f77/row_lengths", file, TENCONV_OK);
    free((void *)file.data);
}

static void names_count_against_max_tensor(void **state) {
    (void)state;
    span file = spell_many("<1{", INTS("f#", "01"), MANY, "}>");
    peak_of("op=inspect&tensor=f77", file, TENCONV_OK);
    peak_of("op=inspect&tensor=f77&max_tensor=8000000", file, TENCONV_TOO_LARGE);
    free((void *)file.data);
}

static void an_event_costs_a_few_bytes_beside_its_step(void **state) {
    (void)state;
    span file = spell_many("", "<09 0000000000000000 1007 5{1{1{'loss'} 15 0000003f}}>", MANY, "");
    assert_in_range(peak_of("op=inspect&from=events", file, TENCONV_OK), MANY * 8,
                    MANY * 16 + SLACK);
    free((void *)file.data);
}

static void too_many_tensors_are_refused_before_they_are_listed(void **state) {
    (void)state;
    span file = spell_many("", "<0803 2{} 4{01000000}>", MANY, "");
    assert_in_range(peak_of("to=npz&max_tensor=1000000", file, TENCONV_TOO_LARGE), 1, SLACK);
    peak_of("to=npz&max_tensor=1000000&record=0:4096", file, TENCONV_OK);
    free((void *)file.data);
}

static void stacking_keeps_no_message(void **state) {
    (void)state;
    span file = spell_many("", "<0807 2{} 8{'#'}>", MANY, "");
    const char *query = "from=records&unpack=pb&to=records";
    size_t listed = peak_of("from=records&op=inspect", file, TENCONV_OK);
    assert_in_range(peak_of("from=records&unpack=pb&op=inspect", file, TENCONV_OK), listed,
                    listed + MANY * sizeof(span) + SLACK);
    /* Strings that were decoded into the arena must outlive their turn, as borrowed ones do. */
    span texts = spell_many("", "<'\"\\u0041#\"'>", MANY, "");
    span plain = spell_many("", "<'A#'>", MANY, "");
    span numbers = spell_many("", "<'#'>", MANY, "");
    outcome borrowed = run_job(tenconv_job_new(NULL), query, file, 4096);
    outcome decoded =
        run_job(tenconv_job_new(NULL), "from=records&unpack=json&to=records", texts, 4096);
    assert_true(span_equal(answer_of(&borrowed), numbers));
    assert_true(span_equal(answer_of(&decoded), plain));
    outcome_free(&borrowed);
    outcome_free(&decoded);
    span made[] = {file, texts, plain, numbers};
    for (size_t i = 0; i < COUNT_OF(made); i++) {
        free((void *)made[i].data);
    }
}

/* Lists so long that the plan borrows them, with lengths of one, two and three bytes. */
static void long_lists_come_back(void **state) {
    (void)state;
    static const char *const ways[][4] = {
        {"to=examples", "<1{1{1{'a'} 2{2{1{", "0000803f", "}}}}" INTS("b", "01") "}>"},
        {"to=examples", "<1{1{1{'a'} 2{3{1{", "ff7f 01 ffffffff7f",
         "}}}}}>" ROW(ENTRY("a", "3{}"))},
        {"to=examples", "<1{1{1{'a'} 2{1{1{", "'#'", "} 1{'x'}}}}}>"},
        {"to=records", "<'a'><", "'#'", "><'b'>"},
        {"to=request-log", "<6{1{2{1{'a'} 2{0807 2{} 8{", "'#'", "}}}}}>"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        for (size_t count = 1; count < 10000; count *= 3) {
            span file = spell_many(ways[i][1], ways[i][2], count, ways[i][3]);
            outcome again = run_query(ways[i][0], file);
            assert_true(span_equal(answer_of(&again), file));
            outcome_free(&again);
            free((void *)file.data);
        }
    }
}

/* A line feed and a length can pass for the start of JSON, or of a comment. */
static void an_example_of_any_length_is_detected(void **state) {
    (void)state;
    static const char *const heads[] = {"1{1{1{'text'} 2{1{1{",
                                        "1{1{1{'a_name_that_is_as_long_as_a_space'} 2{1{1{"};
    for (size_t size = 0; size < 600; size++) {
        span example = spell_many(heads[size % 2], "'x'", size / 2, "}}}}}");
        outcome seen = run_query("op=inspect", example);
        assert_string_equal(tenconv_error(seen.job)->detail, "");
        assert_string_equal(tenconv_answer_of(seen.job)->from->name, "example.pb");
        outcome_free(&seen);
        free((void *)example.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_cost_their_values),
        cmocka_unit_test(a_new_feature_in_each_record_is_refused_before_its_lengths),
        cmocka_unit_test(names_count_against_max_tensor),
        cmocka_unit_test(an_event_costs_a_few_bytes_beside_its_step),
        cmocka_unit_test(too_many_tensors_are_refused_before_they_are_listed),
        cmocka_unit_test(stacking_keeps_no_message),
        cmocka_unit_test(long_lists_come_back),
        cmocka_unit_test(an_example_of_any_length_is_detected)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
