/* The machine's cores, for the program's one job. */
#ifndef CLI_CORES_H
#define CLI_CORES_H

#include "tenconv.h"

void cores_lend(tenconv_job *job);

#endif
