#include "api/job.h"
#include "json/rewrite.h"

tenconv_code tenconv_tidy_json(tenconv_job *job, const void *input, size_t size) {
    if (job_begin(job, input, size) && job_decode_text(job)) {
        json j = json_start(&job->cx, job->input.content);
        if (json_rewrite(&j, &(json_out){.plan = &job->plan})) {
            json_finish(&j);
        }
    }
    return job_end(job);
}
