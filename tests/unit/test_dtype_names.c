/* Names of dtypes as people write them, and what is suggested for wrong ones. */
#include "cases.h"

#include "tensor/dtype_names.h"

#include <signal.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

static void prefixes_are_dropped(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int32_t value;
    } rows[] = {{"torch.float16", 19},
                {"torch.float", 1},
                {" np.int64 ", 9},
                {"DataType.INT64", 9},
                {"tensorflow::DT_HALF", 19},
                {"a::b.c::half_ref", 119},
                {"org.tensorflow.DataType.INT64", 9},
                {"ml_dtypes.int2", 31},
                {"F4", 33},
                {"np.float", 0},
                {"NumPy.Float", 0},
                {"jax.numpy.float", 0},
                {"np.float_ref", 0},
                {"np.int", 0},
                {"torch.int", 0},
                {"np.i8", 0},
                {"f4", 0},
                {"np.f4", 0},
                {"1.float", 0},
                {".float", 0},
                {"::float", 0},
                {"x:float", 0},
                {"float.", 0},
                {"tf.9", 0}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (dtype_find(span_of(rows[i].name), LANGUAGE_ANY) != rows[i].value) {
            fail_msg("%s is not %d", rows[i].name, rows[i].value);
        }
    }
    assert_int_equal(dtype_find(span_of("torch.float16"), LANGUAGE_PYTHON), 0);
}

static void only_close_names_are_suggested(void **state) {
    (void)state;
    static const char *const rows[][2] = {{"flaot32", "float32"},
                                          {"doubel", "float64"},
                                          {"DT_FLOAT32", "float32"},
                                          {"DT_HLAF", "float16"},
                                          {"torch.bflaot16", "bfloat16"},
                                          {"int23_ref", "int32_ref"},
                                          {"np.float", "float64"},
                                          {"np.int", ""},
                                          {"Long.class", ""},
                                          {"short", ""},
                                          {"DT_SHORT", ""},
                                          {"", ""},
                                          {"_ref", ""}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_string_equal(dtype_suggestion(span_of(rows[i][0]), LANGUAGE_ANY).text, rows[i][1]);
    }
    assert_string_equal(dtype_suggestion(span_of("DT_HALF"), LANGUAGE_GO).text, "float16");
}

enum { LONGEST = 48 };

static size_t distance_by_table(const char *a, const char *b) {
    size_t table[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= strlen(a); i++) {
        for (size_t j = 0; j <= strlen(b); j++) {
            size_t best = i + j;
            if (i && j) {
                best = least(least(table[i - 1][j], table[i][j - 1]) + 1,
                             table[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = least(best, table[i - 2][j - 2] + 1);
            }
            table[i][j] = best;
        }
    }
    return table[strlen(a)][strlen(b)];
}

static void the_nearest_name_is_that_of_the_full_table(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (int turn = 0; turn < 20000; turn++) {
        char words[4][LONGEST + 1] = {{0}};
        size_t longest = turn % 16 ? 8 : LONGEST;
        for (size_t w = 0; w < COUNT_OF(words); w++) {
            for (size_t i = longest - draw(&seed) % 9; i--;) {
                words[w][i] = (char)('a' + draw(&seed) % (2 + turn % 3));
            }
        }
        const char *names[] = {words[1], words[2], words[3]};
        const char *wanted = NULL;
        size_t bound = (strlen(words[0]) + 2) / 3 + 1;
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            size_t distance = distance_by_table(words[0], names[i]);
            wanted = distance < bound ? names[i] : wanted;
            bound = least(bound, distance);
        }
        assert_ptr_equal(tenconv_nearest(words[0], names, COUNT_OF(names)), wanted);
    }
}

/* Counts by stepping through a child process. 0 where the system does not allow that. */
static uint64_t instructions_to_validate(const char *name, size_t times) {
    phrase list = {"["};
    for (size_t i = 0; i < times; i++) {
        phrase_add(&list, "\"%s\"%s", name, i + 1 < times ? "," : "]");
    }
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        tenconv_job *job = tenconv_job_new(NULL);
        if (ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0 && raise(SIGSTOP) == 0) {
            _exit(tenconv_validate(job, list.text, strlen(list.text), NULL) != TENCONV_OK);
        }
        _exit(0);
    }
    uint64_t count = 0;
    int status = 0;
    while (waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
        assert_true(WSTOPSIG(status) == SIGSTOP || WSTOPSIG(status) == SIGTRAP);
        assert_int_equal(ptrace(PTRACE_SINGLESTEP, child, NULL, NULL), 0);
        count++;
    }
    assert_int_equal(status, 0);
    return count;
}

static uint64_t cost_of_one_more(const char *name) {
    return instructions_to_validate(name, 2) - instructions_to_validate(name, 1);
}

static void a_wrong_name_costs_little_more_than_a_right_one(void **state) {
    (void)state;
    uint64_t right = cost_of_one_more("float32");
    if (right == 0) {
        skip();
    }
    assert_in_range(cost_of_one_more("flaot32"), 1, 4 * right);
    assert_in_range(cost_of_one_more("zzzzzzzz"), 1, 8 * right);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prefixes_are_dropped), cmocka_unit_test(only_close_names_are_suggested),
        cmocka_unit_test(the_nearest_name_is_that_of_the_full_table),
        cmocka_unit_test(a_wrong_name_costs_little_more_than_a_right_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
