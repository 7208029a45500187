/* The limits of this process's control group and of those above it, in cgroup v1 or v2. */
#ifndef COMMON_CGROUP_H
#define COMMON_CGROUP_H

#include <stdint.h>

typedef struct cgroup_paths {
    const char *membership; /* the file that names the process's groups */
    const char *mount;      /* the folder that holds the hierarchies */
} cgroup_paths;

/* Each returns UINT64_MAX where there is no limit. A part of a core counts as one. */
uint64_t cgroup_memory(const cgroup_paths *paths);
uint64_t cgroup_cores(const cgroup_paths *paths);

#endif
