/* Hands out what an operation found, and its answer. */
#include "api/job.h"

const tenconv_problem *tenconv_error(const tenconv_job *job) {
    return &job->problem;
}

const tenconv_problem *tenconv_warning_at(const tenconv_job *job, size_t index) {
    return index < job->work.cx.warning_count ? &job->work.cx.warnings[index] : NULL;
}

const tenconv_answer *tenconv_answer_of(const tenconv_job *job) {
    return &job->work.answer;
}

static size_t note_reading(tenconv_job *job, size_t size) {
    progress_note(&job->work.cx, job->pump.work_done + job->pump.state.done, job->work.plan.work);
    return size;
}

static bool is_readable(tenconv_job *job) {
    if (job->has_answer && !may_go_on(&job->work.cx)) {
        job_settle(job);
        return false;
    }
    return job->has_answer;
}

size_t tenconv_read(tenconv_job *job, void *buffer, size_t capacity) {
    return is_readable(job) ? note_reading(job, pump_read(&job->pump, buffer, capacity)) : 0;
}

size_t tenconv_borrow(tenconv_job *job, const void **bytes) {
    span piece = is_readable(job) ? pump_borrow(&job->pump) : (span){0};
    *bytes = piece.data;
    return note_reading(job, piece.size);
}

void tenconv_rewind(tenconv_job *job) {
    if (job->has_answer) {
        pump_rewind(&job->pump);
    }
}

uint64_t tenconv_measure(tenconv_job *job) {
    tenconv_rewind(job);
    if (job->work.answer.size < 0) {
        uint8_t buffer[16384];
        size_t total = 0;
        for (size_t size = 1; size; total += size) {
            size = tenconv_read(job, buffer, sizeof buffer);
        }
        tenconv_rewind(job);
        job->work.answer.size = is_readable(job) ? (int64_t)total : -1;
    }
    return is_readable(job) ? (uint64_t)job->work.answer.size : 0;
}

double tenconv_progress(const tenconv_job *job) {
    return atomic_load_explicit(&job->work.cx.progress, memory_order_relaxed);
}

const tenconv_summary *tenconv_summary_at(const tenconv_job *job, size_t index) {
    bool is_there = job->has_answer && index < VECTOR_COUNT(job->work.summaries, tenconv_summary);
    return is_there ? VECTOR_ITEMS(job->work.summaries, tenconv_summary) + index : NULL;
}

bool tenconv_metadatum_at(const tenconv_job *job, size_t index, tenconv_metadatum *entry) {
    if (job->problem.code != TENCONV_OK || index >= metadata_count(&job->work.read.doc)) {
        return false;
    }
    const metadatum *found = metadata_at(&job->work.read.doc, index);
    *entry = (tenconv_metadatum){(const char *)found->key.data, found->key.size,
                                 (const char *)found->value.data, found->value.size};
    return true;
}
