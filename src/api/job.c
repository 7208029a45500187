#include "api/job.h"

#include "api/options.h"
#include "number/cpu.h"
#include "text/characters.h"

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
    task *work = &job->work;
    work->cx.memory = memory;
    work->cx.cpu = cpu_detect();
    work->cx.max_tensor = UINT64_C(1) << 30;
    work->read = (opened){.cx = &work->cx, .options = &work->options};
    work->plan.cx = &work->cx;
    work->answer.media_type = MEDIA_JSON;
    job->problem = problem_of(TENCONV_OK, "");
    return job;
}

void tenconv_job_free(tenconv_job *job) {
    if (job) {
        arena_free(&job->work.cx.memory);
    }
}

static void publish_error(tenconv_job *job) {
    context *cx = &job->work.cx;
    const fault *error = &cx->error;
    text_blame_ellipsis(cx);
    if (!strstr(error->detail, error->path)) {
        fault_add(cx, " (at %s)", error->path);
    }
    job->problem.code = error->code;
    job->problem.cause = error->cause;
    job->problem.detail = error->detail;
    job->problem.path = error->path;
    source_place(error->source, error->at, &job->problem, job->excerpt);
}

tenconv_code job_settle(tenconv_job *job) {
    context *cx = &job->work.cx;
    cx->subject = NULL;
    for (size_t i = 0; i < cx->warning_count; i++) {
        const tenconv_problem *warning = &cx->warnings[i];
        if (warning->code != TENCONV_NOT_PORTABLE &&
            option_is_true(&job->work.options, OPTION_STRICT)) {
            report(cx, warning->code, NULL, "%s. strict=true makes this warning an error",
                   warning->detail);
        }
    }
    if (failed(cx) && job->problem.code == TENCONV_OK) {
        publish_error(job);
    }
    return job->problem.code;
}

bool job_begin(tenconv_job *job) {
    if (job->has_run) {
        return reject(&job->work.cx, TENCONV_BAD_OPTION, NULL,
                      "a job does one operation: make a new one");
    }
    job->has_run = true;
    return !failed(&job->work.cx);
}

tenconv_code job_end(tenconv_job *job) {
    task *work = &job->work;
    job_settle(job);
    job->has_answer = pump_start(&job->pump, &work->plan);
    work->answer.size = work->plan.is_open_ended ? -1 : (int64_t)plan_size(&work->plan);
    progress_stage(&work->cx, 1);
    return job_settle(job);
}

tenconv_code tenconv_set(tenconv_job *job, const char *name, const char *value) {
    if (!failed(&job->work.cx)) {
        options_set(&job->work.cx, &job->work.options, name, value ? value : "");
    }
    return job_settle(job);
}

void tenconv_set_max_tensor(tenconv_job *job, uint64_t bytes) {
    job->work.cx.max_tensor =
        least(bytes, INT64_MAX); /* so that no size that passed can overflow */
}

void tenconv_set_max_inflated(tenconv_job *job, uint64_t bytes) {
    job->work.cx.max_inflated = greatest(bytes, 1);
}

void tenconv_cancel(tenconv_job *job) {
    atomic_store_explicit(&job->work.cx.is_cancelled, true, memory_order_relaxed);
}

tenconv_code tenconv_prefer(tenconv_job *job, const char *name) {
    job->work.preferred = options_find_format(&job->work.cx, OPTION_TO, span_of(name));
    return job_settle(job);
}

void tenconv_expect_binary(tenconv_job *job) {
    job->expects_binary = true;
}

static const char *keep_name(context *cx, const char *name) {
    return name ? (const char *)text_copy(cx, span_of(name)).data : NULL;
}

tenconv_code tenconv_add_input(tenconv_job *job, const tenconv_input *input) {
    context *cx = &job->work.cx;
    if (job->has_run) {
        job_begin(job);
    } else if (!failed(cx)) {
        tenconv_input kept = *input;
        kept.role = keep_name(cx, input->role);
        kept.name = keep_name(cx, input->name);
        kept.field = keep_name(cx, input->field);
        kept.is_binary |= job->expects_binary;
        vector_add(cx, &job->work.inputs, &kept, sizeof kept);
    }
    return job_settle(job);
}
