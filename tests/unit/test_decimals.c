/* The hint `decimals`, in each reader that infers a dtype. */
#include "api/job.h"
#include "cases.h"
#include "read/list.h"
#include "read/load.h"

static const struct {
    const char *input;
    int32_t decimals, expected;
    bool is_own;
} cases[] = {
    {"[0.1, 0.0999756, 0.099975586, 2048, 6e-8]", DTYPE_FLOAT16, .expected = DTYPE_FLOAT16},
    {"[0.1234567890123]", DTYPE_FLOAT16, .expected = DTYPE_FLOAT64},
    {"[0.5, 2049]", DTYPE_FLOAT16, .expected = DTYPE_FLOAT64},
    {"[1e-30]", DTYPE_FLOAT16, .expected = DTYPE_FLOAT64},
    {"[1001.3]", DTYPE_BFLOAT16, .expected = DTYPE_FLOAT64},
    /* Shortest decimals: the dtype's own, and those of the same value as a float32. */
    {"[65500.0]", DTYPE_FLOAT16, .expected = DTYPE_FLOAT16},
    {"[65510.0]", DTYPE_FLOAT16, .expected = DTYPE_FLOAT64},
    {"[1702887400.0]", DTYPE_BFLOAT16, .expected = DTYPE_BFLOAT16},
    {"[1700000100.0, 1700000100]", DTYPE_FLOAT32, .expected = DTYPE_FLOAT32},
    {"1700000100.0,1\n0.5,1\n", DTYPE_FLOAT32, .expected = DTYPE_FLOAT32},
    {"[1700000110.0]", DTYPE_FLOAT32, .expected = DTYPE_FLOAT64},
    {"[0.5]", DTYPE_FLOAT64, .expected = DTYPE_FLOAT64},
    {"[1, 2, 3, 4, 5, 6, 7, 0.5, 1e5, 1]", DTYPE_FLOAT16, .expected = DTYPE_FLOAT64},
    {"[0.5, 16777217]", DTYPE_FLOAT32, .expected = DTYPE_FLOAT64},
    {"[1e39]", DTYPE_FLOAT32, .expected = DTYPE_FLOAT64},
    {"[1, \"NaN\"]", DTYPE_BFLOAT16, .expected = DTYPE_BFLOAT16},
    {"[\"Infinity\", 0.5]", DTYPE_FLOAT8_E4M3FN, .expected = DTYPE_FLOAT64},
    {"[1, 4000000000]", DTYPE_FLOAT16, .expected = DTYPE_INT64},
    {"[true]", DTYPE_FLOAT16, .expected = DTYPE_BOOL},
    {"[\"a\"]", DTYPE_FLOAT16, .expected = DTYPE_STRING},
    {"0.1234567890123,2049\n1e-30,1\n", DTYPE_FLOAT16, .expected = DTYPE_FLOAT64},
    {"0.5,1\n1e5,1\n", DTYPE_FLOAT16, .expected = DTYPE_FLOAT64},
    {"[0.5 1.5]", DTYPE_FLOAT16, .expected = DTYPE_FLOAT16},
    {"[0.5 100000.]", DTYPE_FLOAT16, .expected = DTYPE_FLOAT64},
    {"{\"dtype\": \"float32\", \"values\": [0.5]}", DTYPE_FLOAT16, DTYPE_FLOAT32, true},
};

static void rows(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tenconv_job *job = new_exact_job(NULL);
        workspace *work = &job->work;
        tenconv_add_input(job,
                          &(tenconv_input){.data = cases[i].input, .size = strlen(cases[i].input)});
        if (!job_begin(job) || !workspace_detect(work) || !opened_list(&work->read) ||
            !opened_load_all(&work->read, (purpose){.decimals = cases[i].decimals})) {
            fail_msg("%s: %s", cases[i].input, work->cx.job->error.detail);
        }
        const tensor *t = document_tensor(&work->read.doc, 0);
        assert_string_equal(t->dtype->name, dtype_of(cases[i].expected)->name);
        assert_int_equal(t->is_inferred, !cases[i].is_own);
        for (size_t w = 0; w < work->cx.job->warning_count; w++) {
            assert_int_equal(work->cx.job->warnings[w].code, TENCONV_ROUNDED_PRINT);
        }
        tenconv_job_free(job);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
