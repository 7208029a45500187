#include "base/blocks.h"

#include <fenv.h>

static void run_as_task(void *data, size_t index) {
    const block_batch *batch = data;
    if (!atomic_load_explicit(&batch->cx->job->is_cancelled, memory_order_relaxed)) {
        fenv_t lenders;
        fegetenv(&lenders);
        fesetenv(FE_DFL_ENV);
        batch->work(batch->data, index);
        fesetenv(&lenders);
    }
}

bool blocks_start(block_batch *batch, size_t count) {
    const tenconv_executor *executor = &batch->cx->job->executor;
    return count > 1 && executor->start &&
           executor->start(executor->context, run_as_task, batch, count);
}

bool blocks_finish(const block_batch *batch) {
    batch->cx->job->executor.finish(batch->cx->job->executor.context);
    return may_go_on(batch->cx);
}

bool blocks_run(context *cx, block_work *work, void *data, size_t count) {
    block_batch batch = {cx, work, data};
    if (blocks_start(&batch, count)) {
        return blocks_finish(&batch);
    }
    for (size_t i = 0; i < count && may_go_on(cx); i++) {
        work(data, i);
    }
    return may_go_on(cx);
}

typedef struct fold_round {
    const block_fold *how;
    const void *data;
    uint64_t first;
    _Alignas(64) uint8_t results[FOLD_ROUND][FOLD_RESULT_BYTES];
} fold_round;

static void fold_block(void *data, size_t index) {
    fold_round *round = data;
    round->how->work(round->data, round->first + index, round->results[index]);
}

bool blocks_fold(context *cx, const block_fold *how, void *data, uint64_t count) {
    fold_round round; /* too large to clear for each small tensor */
    round.how = how;
    round.data = data;
    for (round.first = 0; round.first < count; round.first += how->round) {
        size_t size = (size_t)least(count - round.first, how->round);
        if (!blocks_run(cx, fold_block, &round, size)) {
            return false;
        }
        for (size_t i = 0; i < size; i++) {
            how->merge(data, round.first + i, round.results[i]);
        }
    }
    return may_go_on(cx);
}
