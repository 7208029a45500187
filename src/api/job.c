#include "api/job.h"

#include "api/options.h"
#include "base/remedy.h"
#include "number/cpu.h"
#include "operation/sequel.h"
#include "option/remedies.h"
#include "text/characters.h"

const char *tenconv_version(void) {
    return TENCONV_VERSION;
}

tenconv_job *tenconv_job_new(const tenconv_allocator *allocator) {
    if (allocator && !allocator->resize) {
        return NULL;
    }
    arena_supply supply = arena_supply_of(allocator);
    arena memory = {.supply = &supply};
    tenconv_job *job = arena_take(&memory, sizeof *job);
    if (!job) {
        return NULL;
    }
    memset(job, 0, sizeof *job);
    workspace *work = &job->work;
    context_start(&work->cx, &work->state, allocator);
    arena_hand_over(&memory, &work->cx.memory);
    work->state.cpu = cpu_detect();
    work->plan.cx = &work->cx;
    work->answer.media_type = MEDIA_JSON;
    job->problem = problem_of(TENCONV_OK, "");
    return job;
}

void tenconv_job_free(tenconv_job *job) {
    if (job) {
        pump_rewind(&job->pump); /* which waits for the threads that write ahead */
        arena_free(&job->work.cx.memory);
    }
}

static void publish_error(tenconv_job *job) {
    context *cx = &job->work.cx;
    const fault *error = &cx->job->error;
    text_blame_ellipsis(cx);
    if (!strstr(error->detail, error->path)) {
        fault_add(cx, " (at %s)", error->path);
    }
    job->problem.code = error->code;
    job->problem.cause = error->cause;
    job->problem.detail = error->detail;
    job->problem.path = error->path;
    job->problem.side = error->side && !error->is_final ? error->side : "";
    job->problem.is_in_model = error->is_in_model;
    if (!error->is_final && !error->is_in_model) { /* no option applies to a model */
        problem_take_advice(cx, &job->problem, &error->advice, &job->work.options);
    }
    source_place(error->source, error->at, &job->problem, job->excerpt);
}

/* Under `strict`, the first warning is the error. What ends the warning ends that too. */
static void refuse_warning(context *cx, size_t index) {
    const tenconv_problem *warning = &cx->job->warnings[index];
    cx->job->focus.side = warning->side;
    report(cx, warning->code, NULL, "%s. " MENTIONED("strict=true") " makes this warning an error",
           warning->detail);
    remedies_copy(cx, warning_advice(cx, index));
    remedy_drop(cx, "strict");
}

tenconv_code job_settle(tenconv_job *job) {
    if (!job) {
        return TENCONV_BAD_OPTION;
    }
    context *cx = &job->work.cx;
    warnings_take_advice(cx, &job->work.options);
    for (size_t i = 0; i < cx->job->warning_count && !failed(cx); i++) {
        if (cx->job->warnings[i].code != TENCONV_NOT_PORTABLE &&
            option_is_true(&job->work.options, OPTION_STRICT)) {
            refuse_warning(cx, i);
        }
    }
    cx->job->focus.side = NULL;
    if (failed(cx) && job->problem.code == TENCONV_OK) {
        publish_error(job);
    }
    return job->problem.code;
}

bool job_is_new(tenconv_job *job) {
    if (job && job->has_run) {
        return reject(&job->work.cx, TENCONV_BAD_OPTION, NULL,
                      "a job does one operation, and takes its options and inputs before that: "
                      "make a new one");
    }
    return job && !failed(&job->work.cx);
}

bool job_begin(tenconv_job *job) {
    bool is_new = job_is_new(job);
    if (job && !job->has_run) {
        opened *o = &job->work.read;
        document built = o->doc;
        *o = opened_start(&job->work.cx, &job->work.options);
        o->doc = built;
        job->has_run = true;
    }
    return is_new;
}

tenconv_code job_end(tenconv_job *job) {
    if (job_settle(job) != TENCONV_OK) { /* the answer of an earlier call stays */
        return job_settle(job);
    }
    workspace *work = &job->work;
    job->has_answer = pump_start(&job->pump, &work->plan);
    uint64_t rest_size = work->rest ? work->rest->size : 0;
    bool is_open_ended = work->plan.is_open_ended || (work->rest && rest_size == 0);
    work->answer.size = is_open_ended ? -1 : (int64_t)(plan_size(&work->plan) + rest_size);
    progress_stage(&work->cx, 1);
    return job_settle(job);
}

tenconv_code tenconv_set(tenconv_job *job, const char *name, const char *value) {
    USE_DEFAULT_FLOATS();
    if (job_is_new(job) && job_needs(job, name, "name") && job_needs(job, value, "value")) {
        options_set(&job->work.cx, &job->work.options, name, value);
    }
    return job_settle(job);
}

void tenconv_spell_as_flags(tenconv_job *job) {
    if (job) {
        job->work.state.spells_flags = true;
    }
}

void tenconv_set_max_tensor(tenconv_job *job, uint64_t bytes) {
    if (job) { /* no size that passed can overflow */
        job->work.state.max_tensor = least(bytes, INT64_MAX);
    }
}

void tenconv_set_max_inflated(tenconv_job *job, uint64_t bytes) {
    if (job) {
        job->work.state.max_inflated = greatest(bytes, 1);
    }
}

void tenconv_set_release(tenconv_job *job, void (*release)(void *), void *its_context) {
    if (job) {
        job->work.state.release = release;
        job->work.state.release_context = its_context;
    }
}

void tenconv_cancel(tenconv_job *job) {
    if (job) {
        atomic_store_explicit(&job->work.state.is_cancelled, true, memory_order_relaxed);
    }
}

tenconv_code tenconv_prefer(tenconv_job *job, const char *name) {
    if (job_is_new(job) && job_needs(job, name, "name")) {
        job->work.preferred = options_find_format(&job->work.cx, OPTION_TO, span_of(name));
    }
    return job_settle(job);
}

static const char *keep_name(context *cx, const char *name) {
    return name ? (const char *)text_copy(cx, span_of(name)).data : NULL;
}

static bool is_whole(tenconv_job *job, const tenconv_input *input) {
    bool has_all = job_needs(job, input, "input") &&
                   (!input->size || job_needs(job, input->data, "the input's data")) &&
                   (!input->path_count || job_needs(job, input->paths, "the input's paths"));
    for (size_t i = 0; has_all && i < input->path_count; i++) {
        has_all = job_needs(job, input->paths[i], "one of the input's paths");
    }
    return has_all;
}

tenconv_code tenconv_add_input(tenconv_job *job, const tenconv_input *input) {
    if (job_is_new(job) && is_whole(job, input)) {
        context *cx = &job->work.cx;
        tenconv_input kept = *input;
        kept.role = keep_name(cx, input->role);
        kept.name = keep_name(cx, input->name);
        kept.field = keep_name(cx, input->field);
        cx->job->given_bytes = saturating_add(cx->job->given_bytes, input->size);
        vector_add(cx, &job->work.inputs, &kept, sizeof kept);
    }
    return job_settle(job);
}
