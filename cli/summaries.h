/* What `tenconv inspect` prints for people. */
#ifndef CLI_SUMMARIES_H
#define CLI_SUMMARIES_H

#include "tenconv.h"

void print_summaries(const tenconv_job *job);

#endif
