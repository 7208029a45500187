/* Which of a document's tensors are wanted, and which options each one has. */
#ifndef OPERATION_SELECT_H
#define OPERATION_SELECT_H

#include "api/job.h"

/* The dtype, shape and cast that apply to one tensor; NULL where none does. */
typedef struct tensor_options {
    const tensor_option *dtype, *shape, *cast;
} tensor_options;

typedef struct selection {
    const tensor_options *own;    /* given by name: one for each tensor that is left */
    const tensor_options *shared; /* given without a name */
} selection;

/* Checks that names are unique, and leaves in the document only the tensors that go to `to`, which
 * may be NULL. */
bool job_select(tenconv_job *job, const format *to, selection *chosen);

#endif
