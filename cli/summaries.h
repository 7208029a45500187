/* What `tenconv inspect` prints for people. */
#ifndef CLI_SUMMARIES_H
#define CLI_SUMMARIES_H

#include "tenconv.h"

/* It reads the input again if that has very many tensors, so the job may fail meanwhile. */
void print_summaries(tenconv_job *job);

#endif
