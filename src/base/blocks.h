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

/* The same in two steps, for work that has a better way to be done alone, or that goes on
 * meanwhile. A job has one batch at a time, which stays in place until it is finished. */
typedef struct block_batch {
    context *cx;
    block_work *work;
    void *data;
} block_batch;

static inline bool blocks_may_share(const context *cx) {
    return cx->executor.start != NULL;
}

/* False, with none run and nothing to finish, if no thread is spare. */
bool blocks_start(block_batch *batch, size_t count);

/* False after a cancel, with the error. */
bool blocks_finish(const block_batch *batch);

#endif
