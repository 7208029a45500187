/* A job gives the same answer, warnings and error with any threads as with none. Every input ends
 * at a page that faults. */
#include "executors.h"
#include "number_support.h"

#include <inttypes.h>

static void tell_problem(FILE *story, const tenconv_problem *problem) {
    fprintf(story, "%d %s %s %" PRId64 " %" PRId64 ":%" PRId64 "\n", problem->code, problem->detail,
            problem->path, problem->offset, problem->line, problem->column);
}

/* In pieces of any size, taken where they can be. */
static void tell_answer(FILE *story, tenconv_job *job, uint64_t *seed) {
    static uint8_t buffer[1 << 18];
    tenconv_write_ahead(job);
    for (size_t size = 1; size;) {
        const void *taken = NULL;
        size = draw(seed) % 2 ? tenconv_take(job, &taken) : tenconv_borrow(job, &taken);
        const void *bytes = size ? taken : buffer;
        size = size ? size : tenconv_read(job, buffer, sizeof buffer >> draw(seed) % 19);
        fwrite(bytes, 1, size, story);
    }
}

/* The answer, and then any warnings and error. The caller frees it. */
static span story_of(test_executor *threads, const char *query, span input, bool has_problems) {
    fenced memory = fenced_new(input.size);
    char *bytes = NULL;
    size_t size = 0;
    FILE *story = open_memstream(&bytes, &size);
    tenconv_job *job = new_lent_job(threads, NULL);
    tenconv_code code = operate(job, query, fenced_copy(memory, input, true));
    assert_null(threads->order);
    assert_true(has_problems || code == TENCONV_OK);
    tell_answer(story, job, &(uint64_t){threads->seed});
    for (size_t i = 0; has_problems && tenconv_warning_at(job, i); i++) {
        tell_problem(story, tenconv_warning_at(job, i));
    }
    if (has_problems) {
        tell_problem(story, tenconv_error(job));
    }
    tenconv_job_free(job);
    fclose(story);
    fenced_free(memory);
    return (span){size, (uint8_t *)bytes};
}

/* Returns how many offers were taken. */
static size_t assert_alike(test_executor threads, const char *query, span input) {
    span alone = story_of(&(test_executor){0}, query, input, true);
    span shared = story_of(&threads, query, input, true);
    if (!span_equal(alone, shared)) {
        fail_msg("%s differs with %zu threads", query, threads.threads);
    }
    free((void *)alone.data);
    free((void *)shared.data);
    return threads.offers;
}

/* Stretches of zeros, whose text is short, between stretches of random bytes. */
static span draw_raw(size_t size, uint8_t mask, uint64_t *seed) {
    uint8_t *bytes = malloc(size);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = i * 7 / size % 3 == 1 ? 0 : (uint8_t)draw(seed) & mask;
    }
    return (span){size, bytes};
}

typedef struct long_tensor {
    const char *writing, *reading; /* the second is NULL where no blocks are read */
    size_t bytes;
    uint8_t mask; /* 0xbf keeps floats finite */
} long_tensor;

static const long_tensor tensors[] = {
    {"dtype=float32&shape=400,500&to=json", "", 800000, 0xbf},
    {"dtype=float32&shape=400,500&to=csv", "", 800000, 0xbf},
    {"dtype=float64&shape=140000&to=json&pretty=true", "", 1120000, 0xbf},
    {"dtype=uint8&shape=300,1,400,3&to=json", "", 360000, 0xff},
    {"dtype=int16&shape=2,3,150,100,2&to=json&pretty=true", NULL, 360000, 0xff},
    {"dtype=int64&shape=70000,2&to=json&int64=string", "", 1120000, 0xff},
    {"dtype=complex64&shape=80000&to=json", "", 640000, 0xbf},
    {"dtype=bool&shape=200000&to=json", "", 200000, 1},
    {"dtype=float32&shape=150000&to=protojson&storage=fields", "", 600000, 0xbf},
    {"dtype=int32&shape=200000&to=pb&storage=fields", NULL, 800000, 0xff},
    {"dtype=int32&shape=200000&to=base64&storage=fields", NULL, 800000, 0xff},
    {"dtype=int32&shape=200000&to=pbtxt&storage=fields", NULL, 800000, 0xff},
    {"dtype=uint8&shape=400000&to=pbtxt&storage=content", NULL, 400000, 0xff}};

static void assert_faults_alike(const char *query, span text, uint64_t *seed) {
    static const char *const faults[] = {"],[", ",,", "\"", ",NaN,", ",1e-99,", ",1e999,", "/**/"};
    for (size_t turn = 0; turn < 4; turn++) {
        span fault = span_of(faults[draw(seed) % COUNT_OF(faults)]);
        uint8_t *at = (uint8_t *)text.data + draw(seed) % (text.size - fault.size);
        uint8_t kept[8];
        memcpy(kept, at, fault.size);
        put_span(at, fault);
        test_executor threads = draw_executor(seed);
        threads.is_fickle = turn == 0;
        assert_alike(threads, query, (span){text.size - (turn == 1 ? 3 : 0), text.data});
        memcpy(at, kept, fault.size);
    }
}

static void long_tensors_are_alike(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (const long_tensor *row = tensors; row < tensors + COUNT_OF(tensors); row++) {
        char query[128];
        span raw = draw_raw(row->bytes, row->mask, &seed);
        snprintf(query, sizeof query, "from=raw&%s", row->writing);
        assert_true(assert_alike(draw_executor(&seed), query, raw) > 0);
        assert_alike((test_executor){2, draw(&seed), .is_fickle = true}, query, raw);
        if (row->reading) {
            span text = story_of(&(test_executor){0}, query, raw, false);
            snprintf(query, sizeof query, "to=npy&%s", row->reading);
            assert_true(assert_alike(draw_executor(&seed), query, text) > 0);
            assert_faults_alike(query, text, &seed);
            free((void *)text.data);
        }
        free((void *)raw.data);
    }
}

#define IMPLIED                                                                                    \
    "dtype: DT_FLOAT tensor_shape { dim { size: 900 } dim { size: 700 } } float_val: 1.5"

static void implied_values_and_long_strings_are_alike(void **state) {
    (void)state;
    assert_true(assert_alike((test_executor){.threads = 2}, "to=json", span_of(IMPLIED)) > 1);
    span word = repeat_between(span_of("[\""), span_of("long "), 50000, span_of("\","));
    span strings = repeat_between(word, span_of("\"a\",\"\","), 100000, span_of("\"z\"]"));
    assert_true(assert_alike((test_executor){.threads = 2}, "to=json", strings) > 0);
    free((void *)word.data);
    free((void *)strings.data);
}

static void long_lines_are_told_from_one_long_value(void **state) {
    (void)state;
    static const char *const rows[][3] = {{"[", "1]\r", "jsonl"},
                                          {"{\"x\": [", "1]}\n", "jsonl"},
                                          {"{\"values\": [", "1]}\n", "json"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        span line = repeat_between(span_of(rows[i][0]), span_of("1,"), 40000, span_of(rows[i][1]));
        span lines = repeat_between(line, line, 1, span_of(""));
        outcome one = run_query("to=npy", line), two = run_query("to=npy", lines);
        assert_string_equal(tenconv_answer_of(one.job)->from->name, "json");
        assert_string_equal(tenconv_answer_of(two.job)->from->name, rows[i][2]);
        outcome_free(&one);
        outcome_free(&two);
        free((void *)line.data);
        free((void *)lines.data);
    }
}

static void small_jobs_offer_nothing(void **state) {
    (void)state;
    span text = repeat_between(span_of("["), span_of("1.25,"), 20000, span_of("1]"));
    assert_int_equal(assert_alike((test_executor){.threads = 2}, "to=json", text), 0);
    free((void *)text.data);
}

static void a_cancel_in_any_offer_ends_the_job(void **state) {
    (void)state;
    span text = repeat_between(span_of("["), span_of("-1.125,"), 400000, span_of("1]"));
    size_t at = 1;
    for (bool was_cancelled = true; was_cancelled; at++) {
        test_executor threads = {.threads = 1 + at % 2, .cancels_at = at};
        tenconv_job *job = new_lent_job(&threads, NULL);
        operate(job, "to=json", text);
        tenconv_write_ahead(job);
        uint64_t size = tenconv_measure(job);
        was_cancelled = threads.offers >= at;
        assert_int_equal(tenconv_error(job)->code, was_cancelled ? TENCONV_CANCELLED : TENCONV_OK);
        assert_int_equal(size == 0, was_cancelled);
        tenconv_job_free(job);
        assert_null(threads.order);
    }
    assert_true(at > 5);
    free((void *)text.data);
}

static void writing_ahead_is_optional_and_is_waited_for(void **state) {
    (void)state;
    meter books = {0};
    tenconv_allocator allocator = metered(&books);
    test_executor threads = {.threads = 2};
    tenconv_job *job = new_lent_job(&threads, &allocator);
    assert_false(tenconv_write_ahead(job));
    assert_int_equal(operate(job, "to=json", span_of(IMPLIED)), TENCONV_OK);
    size_t before = books.live;
    books.acts_at = books.calls + 1;
    assert_false(tenconv_write_ahead(job));
    assert_true(tenconv_write_ahead(job));
    assert_in_range(books.live - before, 1, 5 << 20);
    size_t calls = books.calls;
    char first[2][4096];
    for (size_t i = 0; i < COUNT_OF(first); i++) {
        tenconv_rewind(job);
        assert_null(threads.order);
        assert_int_equal(tenconv_read(job, first[i], sizeof *first), sizeof *first);
        assert_non_null(threads.order);
    }
    assert_memory_equal(first[0], first[1], sizeof *first);
    assert_int_equal(books.calls, calls);
    tenconv_job_free(job);
    assert_null(threads.order);
}

static void half_an_executor_is_refused(void **state) {
    (void)state;
    const tenconv_executor *halves[] = {NULL, &(tenconv_executor){.start = start_shuffled},
                                        &(tenconv_executor){.finish = finish_shuffled}};
    for (size_t i = 0; i < COUNT_OF(halves); i++) {
        tenconv_job *job = tenconv_job_new(NULL);
        assert_int_equal(tenconv_lend(job, halves[i]), TENCONV_BAD_OPTION);
        tenconv_job_free(job);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_tensors_are_alike),
        cmocka_unit_test(implied_values_and_long_strings_are_alike),
        cmocka_unit_test(long_lines_are_told_from_one_long_value),
        cmocka_unit_test(small_jobs_offer_nothing),
        cmocka_unit_test(a_cancel_in_any_offer_ends_the_job),
        cmocka_unit_test(writing_ahead_is_optional_and_is_waited_for),
        cmocka_unit_test(half_an_executor_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
