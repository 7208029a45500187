/* Checks for an answer that is planned in parts while it is read. */
#ifndef TESTS_IN_PARTS_H
#define TESTS_IN_PARTS_H

#include "cases.h"

#include "api/job.h"

/* `in_parts` is the option that makes it so. */
static inline void measure_rewind_and_cancel(const char *query, const char *in_parts, span file) {
    outcome whole = run_query(query, file);
    tenconv_job *job = tenconv_job_new(NULL);
    set_options(job, in_parts);
    assert_int_equal(operate(job, query, file), TENCONV_OK);
    assert_non_null(job->work.rest);
    char *bytes = malloc(whole.size + 1);
    assert_int_equal(tenconv_read(job, bytes, whole.size / 2), whole.size / 2);
    assert_int_equal(tenconv_measure(job), whole.size);
    assert_int_equal(tenconv_read(job, bytes, 100), 100);
    tenconv_rewind(job);
    assert_int_equal(tenconv_read(job, bytes, whole.size + 1), whole.size);
    assert_memory_equal(bytes, whole.bytes, whole.size);
    assert_int_equal(tenconv_read(job, bytes, 1), 0);
    assert_true(tenconv_progress(job) == 1);
    tenconv_rewind(job);
    assert_int_equal(tenconv_read(job, bytes, 100), 100);
    tenconv_cancel(job);
    assert_int_equal(tenconv_read(job, bytes, 100), 0);
    assert_int_equal(tenconv_error(job)->code, TENCONV_CANCELLED);
    tenconv_job_free(job);
    outcome_free(&whole);
    free(bytes);
}

static inline void cancel_metered(meter *books) {
    tenconv_cancel(books->job);
}

/* True if the job met the trouble, whether while it was planned or while it was read. */
static inline bool is_troubled_at(meter books, const char *query, span file,
                                  const outcome *expected) {
    tenconv_allocator allocator = metered(&books);
    tenconv_job *job = books.job = new_exact_job(&allocator);
    operate(job, query, file);
    char bytes[8192];
    size_t size = tenconv_read(job, bytes, sizeof bytes);
    bool is_troubled = books.calls >= books.acts_at;
    assert_int_equal(tenconv_error(job)->code, !is_troubled   ? TENCONV_OK
                                               : books.action ? TENCONV_CANCELLED
                                                              : TENCONV_BUSY);
    assert_true(is_troubled ? size <= expected->size : size == expected->size);
    assert_memory_equal(bytes, expected->bytes, size);
    books.acts_at = 0;
    assert_int_equal(tenconv_measure(job), is_troubled ? 0 : size);
    tenconv_job_free(job);
    assert_int_equal(books.live, 0);
    return is_troubled;
}

/* Each allocation is refused in turn, and then each is the moment of a cancel. */
static inline void trouble_each_allocation(const char *query, span file) {
    outcome expected = run_query(query, file);
    assert_int_equal(expected.code, TENCONV_OK);
    for (int cancels = 0; cancels < 2; cancels++) {
        meter books = {.acts_at = 2, .action = cancels ? cancel_metered : NULL};
        while (is_troubled_at(books, query, file, &expected)) {
            books.acts_at++;
        }
    }
    outcome_free(&expected);
}

#endif
