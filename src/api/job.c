#include "api/job.h"

#include "number/cpu.h"

const char *tenconv_version(void) {
    return TENCONV_VERSION;
}

tenconv_job *tenconv_job_new(const tenconv_allocator *allocator) {
    arena memory;
    arena_init(&memory, allocator);
    tenconv_job *job = arena_take(&memory, sizeof *job);
    if (!job) {
        return NULL;
    }
    memset(job, 0, sizeof *job);
    job->cx.memory = memory;
    job->cx.cpu = cpu_detect();
    job->cx.max_tensor = UINT64_C(1) << 30;
    job->plan.cx = &job->cx;
    job->answer.media_type = "application/json";
    job->problem = (tenconv_problem){.detail = "", .path = "", .offset = -1, .excerpt = ""};
    return job;
}

void tenconv_job_free(tenconv_job *job) {
    if (job) {
        arena_free(&job->cx.memory);
    }
}

/* Makes the context's error, if there is one, the job's problem. */
static tenconv_code publish_error(tenconv_job *job) {
    fault *error = &job->cx.error;
    tenconv_problem *problem = &job->problem;
    if (problem->code != TENCONV_OK || !failed(&job->cx)) {
        return problem->code;
    }
    if (!strstr(error->detail, error->path)) {
        fault_add(&job->cx, " (at %s)", error->path);
    }
    problem->code = error->code;
    problem->detail = error->detail;
    problem->path = error->path;
    if (job->is_text) {
        place_in_text(&job->input, error->at, problem, job->excerpt);
    } else {
        place_in_bytes(job->input.sent, error->at, problem);
    }
    return problem->code;
}

tenconv_code tenconv_set(tenconv_job *job, const char *name, const char *value) {
    if (!failed(&job->cx)) {
        options_set(&job->cx, &job->options, name, value ? value : "");
    }
    return publish_error(job);
}

void tenconv_set_max_tensor(tenconv_job *job, uint64_t bytes) {
    job->cx.max_tensor = least(bytes, INT64_MAX); /* so that no size that passed can overflow */
}

tenconv_code tenconv_prefer(tenconv_job *job, const char *name) {
    job->preferred = options_find_format(&job->cx, OPTION_TO, span_of(name));
    return publish_error(job);
}

void tenconv_expect_binary(tenconv_job *job) {
    job->expects_binary = true;
}

bool job_begin(tenconv_job *job, const void *input, size_t size) {
    if (job->has_run) {
        return reject(&job->cx, TENCONV_BAD_OPTION, NULL,
                      "a job does one operation: make a new one");
    }
    job->has_run = true;
    job->cx.input = job->input.sent = size ? (span){size, input} : span_of("");
    return !failed(&job->cx);
}

bool job_decode_text(tenconv_job *job) {
    job->is_text = true;
    bool is_decoded = text_decode(&job->cx, job->input.sent, &job->input);
    job->cx.input = job->input.whole;
    return is_decoded;
}

tenconv_code job_end(tenconv_job *job) {
    context *cx = &job->cx;
    cx->subject = NULL;
    if (cx->warning_count && option_is_switched(&job->options, OPTION_STRICT)) {
        report(cx, cx->warnings[0].code, NULL, "%s. strict=true makes this warning an error",
               cx->warnings[0].detail);
    }
    job->has_answer = pump_start(&job->pump, &job->plan);
    job->answer.size = job->plan.is_open_ended ? -1 : (int64_t)plan_size(&job->plan);
    progress_stage(cx, 1);
    return publish_error(job);
}

const tenconv_problem *tenconv_error(const tenconv_job *job) {
    return &job->problem;
}

const tenconv_problem *tenconv_warning_at(const tenconv_job *job, size_t index) {
    return index < job->cx.warning_count ? &job->cx.warnings[index] : NULL;
}

const tenconv_answer *tenconv_answer_of(const tenconv_job *job) {
    return &job->answer;
}

static size_t note_reading(tenconv_job *job, size_t size) {
    progress_note(&job->cx, job->pump.work_done + job->pump.state.done, job->plan.work);
    return size;
}

size_t tenconv_read(tenconv_job *job, void *buffer, size_t capacity) {
    return job->has_answer ? note_reading(job, pump_read(&job->pump, buffer, capacity)) : 0;
}

size_t tenconv_borrow(tenconv_job *job, const void **bytes) {
    span piece = job->has_answer ? pump_borrow(&job->pump) : (span){0};
    *bytes = piece.data;
    return note_reading(job, piece.size);
}

uint64_t tenconv_measure(tenconv_job *job) {
    if (!job->has_answer) {
        return 0;
    }
    pump_rewind(&job->pump);
    if (job->answer.size < 0) {
        uint8_t buffer[16384];
        job->answer.size = 0;
        for (size_t size = 1; size; job->answer.size += (int64_t)size) {
            size = pump_read(&job->pump, buffer, sizeof buffer);
        }
        pump_rewind(&job->pump);
    }
    return (uint64_t)job->answer.size;
}

double tenconv_progress(const tenconv_job *job) {
    return atomic_load_explicit(&job->cx.progress, memory_order_relaxed);
}
