/* Numbered blocks of work, shared with the threads that the caller has lent.
 *
 * A block takes from 20 microseconds to a millisecond, and writes only what is its own. It touches
 * neither the context nor the arena, and waits for nothing. Blocks run in any order and at once, so
 * their results are merged in order afterwards. After a cancel the rest are skipped. */
#ifndef BASE_BLOCKS_H
#define BASE_BLOCKS_H

#include "base/context.h"

typedef void block_work(void *data, size_t index);

/* Runs work(data, i) for each i below `count`, on this thread alone if no other is to be had.
 * False after a cancel, with the error. */
bool blocks_run(context *cx, block_work *work, void *data, size_t count);

/* Any number of blocks, each with a result of at most FOLD_RESULT_BYTES. */
typedef struct block_fold {
    void (*work)(const void *data, uint64_t index, void *result);
    /* Runs on the job's thread, in order, while no block does. */
    void (*merge)(void *data, uint64_t index, const void *result);
    size_t round; /* blocks between merges, at most FOLD_ROUND */
} block_fold;

enum { FOLD_RESULT_BYTES = 512, FOLD_ROUND = 128 };

/* False after a cancel, with the error. */
bool blocks_fold(context *cx, const block_fold *how, void *data, uint64_t count);

/* blocks_run in two steps, for work that has a better way to be done alone, or that goes on
 * meanwhile. A job has one batch at a time, which stays in place until it is finished. */
typedef struct block_batch {
    context *cx;
    block_work *work;
    void *data;
} block_batch;

static inline bool blocks_may_share(const context *cx) {
    return cx->job->executor.start != NULL;
}

/* False, with none run and nothing to finish, if no thread is spare. */
bool blocks_start(block_batch *batch, size_t count);

/* False after a cancel, with the error. */
bool blocks_finish(const block_batch *batch);

#endif
