/* The inside of a job, which the operations share. */
#ifndef API_JOB_H
#define API_JOB_H

#include "api/options.h"
#include "output/pump.h"
#include "source/place.h"

struct tenconv_job {
    context cx;
    options options;
    const format *preferred;
    bool expects_binary;
    bool has_run;

    source_text input;
    bool is_text;
    reading reading;
    document doc;
    vector summaries;

    plan plan;
    pump pump;
    bool has_answer;
    tenconv_answer answer;
    tenconv_problem problem;
    char excerpt[EXCERPT_BYTES];
};

/* Begins the job's one operation. False if it has failed or run already. */
bool job_begin(tenconv_job *job, const void *input, size_t size);

/* Decodes the input as text, so that errors get lines and columns. */
bool job_decode_text(tenconv_job *job);

/* Ends an operation: readies the plan for reading, or the error. */
tenconv_code job_end(tenconv_job *job);

#endif
