/* The steps that convert and inspect share. */
#ifndef OPERATION_READ_H
#define OPERATION_READ_H

#include "api/job.h"

/* Decodes the input, and finds its format. */
bool job_find_format(tenconv_job *job);

/* Lists the document's tensors, selects, checks and casts them. `to` is the format that they will
 * be written in, or NULL if they are only looked at. */
bool job_read(tenconv_job *job, const format *to);

/* Whether `t` is written as the TensorProto that it came from. */
bool job_passes(const tenconv_job *job, const format *to, const tensor *t);

/* The part of job_read after the listing. */
bool job_load_tensors(tenconv_job *job, const format *to);

#endif
