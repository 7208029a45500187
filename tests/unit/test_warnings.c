/* A warning's sentence tells its first few losses, and counts the rest once each. */
#include "cases.h"

#include "api/job.h"

static void assert_says(const char *query, const char *input, const char *detail) {
    span bytes = bytes_of(input);
    outcome result = run_query(query, bytes);
    assert_int_equal(result.code, TENCONV_OK);
    assert_non_null(tenconv_warning_at(result.job, 0));
    assert_string_equal(tenconv_warning_at(result.job, 0)->detail, detail);
    outcome_free(&result);
    free((void *)bytes.data);
}

static void each_loss_is_named(void **state) {
    (void)state;
    assert_says("to=json", "{\"tensors\": {\"a\": 1, \"b\": 0.5}}",
                "tensor \"a\": no dtype was given, so the values are read as int32; "
                "tensor \"b\": no dtype was given, so the values are read as float32");
    assert_says("to=npy&dtype=int8",
                "{\"tensors\": {\"a\": 1}, \"metadata\": {\"k\": \"1\", \"l\": \"2\"}}",
                "the output has no place for the metadata \"k\"; the output has no place for the "
                "metadata \"l\"");
    assert_says(
        "to=json", "hex 0803 3801 a00601 a00601 a80601 a00601",
        "TensorProto has the field number 100, which tenconv does not know, so it is left out; "
        "TensorProto has the field number 101, which tenconv does not know, so it is left out");
    assert_says("to=json",
                "dtype: 3 int_val: 1 tensor_shape { dim { size: 1 name: 'h' } dim { size: 1 } dim "
                "{ size: 1 name: 'w' } }",
                "the names of dimensions are left out: \"h\", \"w\"");
    assert_says("to=json",
                "node { name: 'a' op: 'VariableV2' } node { name: 'b' op: 'VarHandleOp' } node { "
                "name: 'c' op: 'Variable' }"
                "node { name: 'd' op: 'Variable' } node { op: 'Const' attr { key: 'value' value { "
                "tensor { dtype: 3 int_val: 1 } } } }",
                "the graph has variables, whose values are in a checkpoint (\"a\", \"b\", \"c\" "
                "and 1 more): freeze the graph to make them constants");
}

static void the_rest_are_counted_once(void **state) {
    (void)state;
    tenconv_job *job = new_exact_job(NULL);
    for (int i = 0; i < 9000; i++) {
        add_warning(&job->work.cx, TENCONV_DROPPED_DETAILS, "%d", i % 3000);
    }
    add_warning(&job->work.cx, TENCONV_LOST_PRECISION, "0");
    assert_string_equal(tenconv_warning_at(job, 0)->detail, "0; 1; 2; 3; and 2996 more");
    assert_string_equal(tenconv_warning_at(job, 1)->detail, "0");
    assert_null(tenconv_warning_at(job, 2));
    tenconv_job_free(job);
}

/* Their sentences are the same, since a name is shortened. */
static void long_names_count_apart(void **state) {
    (void)state;
    static char names[10][400];
    tenconv_job *job = new_exact_job(NULL);
    context *cx = &job->work.cx;
    tenconv_set(job, "strict", "true");
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        span name = {sizeof *names, memset(names[i % COUNT_OF(names)], 'n', sizeof *names)};
        cx->job->focus.subject = &name;
        add_warning(cx, TENCONV_DROPPED_DETAILS, "%0350d", 0);
    }
    cx->job->focus.subject = NULL;
    assert_int_equal(job_settle(job), TENCONV_DROPPED_DETAILS);
    assert_non_null(strstr(tenconv_error(job)->detail,
                           "0; and 8 more. strict=true makes this warning an error"));
    tenconv_job_free(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_loss_is_named),
                                       cmocka_unit_test(the_rest_are_counted_once),
                                       cmocka_unit_test(long_names_count_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
