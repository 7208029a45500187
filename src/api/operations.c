/* The functions that start a job's operation. */
#include "api/job.h"
#include "operation/catalogue.h"
#include "operation/operation.h"
#include "operation/validate.h"
#include "json/rewrite.h"

tenconv_code tenconv_run(tenconv_job *job, const char *operation_name) {
    USE_DEFAULT_FLOATS();
    if (job_begin(job) && job_needs(job, operation_name, "operation_name")) {
        operation_run(&job->work, operation_name);
    }
    return job_end(job);
}

tenconv_code tenconv_convert(tenconv_job *job, const void *input, size_t size) {
    tenconv_add_input(job, &(tenconv_input){.data = input, .size = size});
    return tenconv_run(job, "convert");
}

tenconv_code tenconv_inspect(tenconv_job *job, const void *input, size_t size) {
    tenconv_add_input(job, &(tenconv_input){.data = input, .size = size});
    return tenconv_run(job, "inspect");
}

tenconv_code tenconv_list_dtypes(tenconv_job *job, const char *in_language, bool with_refs) {
    USE_DEFAULT_FLOATS();
    if (job_begin(job)) {
        catalogue_list_dtypes(&job->work.plan, in_language, with_refs);
    }
    return job_end(job);
}

tenconv_code tenconv_find_dtype(tenconv_job *job, const char *name, const char *in_language) {
    USE_DEFAULT_FLOATS();
    if (job_begin(job) && job_needs(job, name, "name")) {
        catalogue_find_dtype(&job->work.plan, name, in_language);
    }
    return job_end(job);
}

tenconv_code tenconv_list_formats(tenconv_job *job) {
    USE_DEFAULT_FLOATS();
    if (job_begin(job)) {
        catalogue_list_formats(&job->work.plan);
    }
    return job_end(job);
}

/* Begins an operation whose input is text, and no document. NULL if that fails. */
static const source *begin_with_text(tenconv_job *job, const void *input, size_t size) {
    tenconv_add_input(job, &(tenconv_input){.data = input, .size = size});
    if (!job_begin(job)) {
        return NULL;
    }
    context *cx = &job->work.cx;
    return source_as_text(cx, source_of_input(cx, VECTOR_ITEMS(job->work.inputs, tenconv_input)));
}

tenconv_code tenconv_validate(tenconv_job *job, const void *input, size_t size,
                              const char *in_language) {
    USE_DEFAULT_FLOATS();
    const source *text = begin_with_text(job, input, size);
    if (text) {
        validate_dtypes(&job->work.plan, text->bytes, in_language);
    }
    return job_end(job);
}

tenconv_code tenconv_tidy_json(tenconv_job *job, const void *input, size_t size) {
    USE_DEFAULT_FLOATS();
    const source *text = begin_with_text(job, input, size);
    if (text) {
        json j = json_start(&job->work.cx, text->bytes);
        if (json_rewrite(&j, &(json_out){.plan = &job->work.plan})) {
            json_finish(&j);
        }
    }
    return job_end(job);
}
