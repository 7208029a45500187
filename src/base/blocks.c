#include "base/blocks.h"

#include <fenv.h>

static void run_as_task(void *data, size_t index) {
    const block_batch *batch = data;
    if (!atomic_load_explicit(&batch->cx->is_cancelled, memory_order_relaxed)) {
        fenv_t lenders;
        fegetenv(&lenders);
        fesetenv(FE_DFL_ENV);
        batch->work(batch->data, index);
        fesetenv(&lenders);
    }
}

bool blocks_start(block_batch *batch, size_t count) {
    const tenconv_executor *executor = &batch->cx->executor;
    return count > 1 && executor->start &&
           executor->start(executor->context, run_as_task, batch, count);
}

bool blocks_finish(const block_batch *batch) {
    batch->cx->executor.finish(batch->cx->executor.context);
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
