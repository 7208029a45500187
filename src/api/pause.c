/* Pauses, for a caller that shares its cores among jobs. */
#include "api/job.h"

void tenconv_set_pause(tenconv_job *job, void (*pause)(void *), void *its_context) {
    if (job) {
        job->work.state.pause = pause;
        job->work.state.pause_context = its_context;
    }
}

void tenconv_interrupt(tenconv_job *job) {
    if (job) {
        atomic_store_explicit(&job->work.state.is_interrupted, true, memory_order_relaxed);
    }
}
