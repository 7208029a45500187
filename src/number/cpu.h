/* Choosing the row of kernels that a job runs with. */
#ifndef NUMBER_CPU_H
#define NUMBER_CPU_H

#include "number/kernels.h"

#define CPU_PORTABLE (&portable_kernels)

/* The best level of this machine, or a lower one that TENCONV_CPU names in the environment. */
cpu_level cpu_detect(void);

#endif
