/* How much of the machine this process may use. */
#ifndef COMMON_MACHINE_H
#define COMMON_MACHINE_H

#include <stdint.h>

/* RAM, or the cgroup's limit if that is lower. */
uint64_t machine_memory(void);

/* The cores that this process may run on, or its cgroup's quota if that is lower. */
uint64_t machine_cores(void);

#endif
