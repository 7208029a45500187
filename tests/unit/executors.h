/* An executor that is as awkward as tenconv.h allows. Its tasks run in a shuffled order, and its
 * threads round upwards. */
#ifndef TESTS_EXECUTORS_H
#define TESTS_EXECUTORS_H

#include "support.h"

#include <fenv.h>
#include <pthread.h>
#include <stdatomic.h>

enum { MOST_TEST_THREADS = 7 };

/* Set the first members. */
typedef struct test_executor {
    size_t threads; /* the job's own among them */
    uint64_t seed;
    bool is_fickle;       /* it refuses one offer in three */
    tenconv_job *victim;  /* is cancelled in the middle of the offer `cancels_at` */
    size_t cancels_at;    /* from 1 */
    size_t offers, tasks; /* that it took */

    tenconv_task *task;
    void *data;
    size_t *order; /* NULL between offers */
    size_t count;
    atomic_size_t next;
    pthread_t helpers[MOST_TEST_THREADS];
} test_executor;

static inline void run_offered_tasks(test_executor *own) {
    int rounding = fegetround();
    for (size_t i = 0; (i = own->next++) < own->count;) {
        if (own->offers == own->cancels_at && i == own->count / 2) {
            tenconv_cancel(own->victim);
        }
        own->task(own->data, own->order[i]);
        REQUIRE(fegetround() == rounding);
    }
}

static inline void *help_rounding_up(void *own) {
    fesetround(FE_UPWARD);
    run_offered_tasks(own);
    return NULL;
}

static inline bool start_shuffled(void *context, tenconv_task *task, void *data, size_t count) {
    test_executor *own = context;
    REQUIRE(!own->order && count > 0);
    if (own->is_fickle && draw(&own->seed) % 3 == 0) {
        return false;
    }
    own->order = calloc(count, sizeof *own->order);
    for (size_t i = 0; i < count; i++) {
        size_t other = draw(&own->seed) % (i + 1);
        own->order[i] = own->order[other];
        own->order[other] = i;
    }
    own->task = task;
    own->data = data;
    own->count = count;
    own->next = 0;
    own->offers++;
    own->tasks += count;
    for (size_t i = 1; i < own->threads; i++) {
        REQUIRE(pthread_create(&own->helpers[i], NULL, help_rounding_up, own) == 0);
    }
    return true;
}

static inline void finish_shuffled(void *context) {
    test_executor *own = context;
    REQUIRE(own->order);
    run_offered_tasks(own);
    for (size_t i = 1; i < own->threads; i++) {
        pthread_join(own->helpers[i], NULL);
    }
    free(own->order);
    own->order = NULL;
}

/* A job that has borrowed `own`, unless that has no threads. */
static inline tenconv_job *new_lent_job(test_executor *own, const tenconv_allocator *allocator) {
    tenconv_job *job = new_exact_job(allocator);
    own->victim = job;
    if (own->threads) {
        tenconv_lend(job, &(tenconv_executor){start_shuffled, finish_shuffled, own});
    }
    return job;
}

/* One of 1, 2 or 7 threads. */
static inline test_executor draw_executor(uint64_t *seed) {
    static const size_t counts[] = {1, 2, MOST_TEST_THREADS};
    test_executor drawn = {.threads = counts[draw(seed) % COUNT_OF(counts)]};
    drawn.seed = draw(seed);
    return drawn;
}

#endif
