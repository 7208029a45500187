/* The threads that a caller lends. */
#include "api/job.h"

tenconv_code tenconv_lend(tenconv_job *job, const tenconv_executor *executor) {
    if (job_is_new(job) && job_needs(job, executor, "executor") &&
        ((executor->start && executor->finish) ||
         job_needs(job, NULL, "the executor's start or finish"))) {
        job->work.state.executor = *executor;
    }
    return job_settle(job);
}

bool tenconv_write_ahead(tenconv_job *job) {
    return job && job->has_answer && !job->work.rest && pump_go_ahead(&job->pump);
}

size_t tenconv_take(tenconv_job *job, const void **bytes) {
    if (!job_needs(job, bytes, "bytes")) {
        job_settle(job);
        return 0;
    }
    USE_DEFAULT_FLOATS();
    context *cx = &job->work.cx;
    span piece =
        job->has_answer && !job->work.rest && may_go_on(cx) ? pump_take(&job->pump) : (span){0};
    if (piece.size) {
        progress_note(cx, job->pump.work_done + job->pump.state.done, job->work.plan.work);
    }
    *bytes = piece.data;
    return piece.size;
}
