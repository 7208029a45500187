/* Checks for an answer that is planned in parts while it is read. */
#ifndef TESTS_IN_PARTS_H
#define TESTS_IN_PARTS_H

#include "cases.h"

#include "api/job.h"

typedef struct query_list {
    const char *const *items;
    size_t count;
} query_list;

#define QUERIES(array) ((query_list){array, COUNT_OF(array)})

typedef struct trials {
    query_list operations, variations;
    unsigned part_bits; /* the size of a part is drawn from the powers of two that have fewer */
    size_t runs, successes;
} trials;

/* Each operation with each variation must give in parts what it gives whole. `also` is an option
 * that all of them get, or "". It frees the file. */
static inline void try_each_query(trials *all, uint64_t *seed, const char *also, span file) {
    for (size_t v = 0; v < all->variations.count; v++) {
        for (size_t o = 0; o < all->operations.count; o++, all->runs++) {
            char query[256];
            snprintf(query, sizeof query, "%s&%s&%s", all->operations.items[o], also,
                     all->variations.items[v]);
            all->successes += check_in_batches_of(1U << draw(seed) % all->part_bits, query, file);
        }
    }
    free((void *)file.data);
}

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
