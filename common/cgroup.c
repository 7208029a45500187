#include "common/cgroup.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/checked.h"
#include "common/text.h"

typedef uint64_t limit_reader(const char *folder);

/* A positive number among a file's first two words. "max", "-1" and no file are all no limit. */
static uint64_t read_number(const char *folder, const char *name, int word) {
    char path[2 * PATH_MAX], words[2][32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) {
        return UINT64_MAX;
    }
    int count = fscanf(file, "%31s %31s", words[0], words[1]);
    fclose(file);
    long long number = word < count ? strtoll(words[word], NULL, 10) : 0;
    return number > 0 ? (uint64_t)number : UINT64_MAX;
}

static uint64_t memory_of(const char *folder) {
    return least(read_number(folder, "memory.max", 0),
                 read_number(folder, "memory.limit_in_bytes", 0));
}

static uint64_t cores_of(const char *folder) {
    uint64_t quota =
        least(read_number(folder, "cpu.max", 0), read_number(folder, "cpu.cfs_quota_us", 0));
    uint64_t period =
        least(read_number(folder, "cpu.max", 1), read_number(folder, "cpu.cfs_period_us", 0));
    return quota == UINT64_MAX ? UINT64_MAX : (quota - 1) / period + 1;
}

/* Walking up also covers a container that sees its own group mounted as the root. */
static uint64_t lowest_upwards(const char *mount, span hierarchy, span group,
                               limit_reader *read_limit) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/%.*s%.*s", mount, (int)hierarchy.size,
             span_chars(hierarchy), (int)group.size, span_chars(group));
    size_t root_size = strlen(mount) + 1 + hierarchy.size;
    uint64_t limit = read_limit(folder);
    for (char *slash; (slash = strrchr(folder, '/')) && (size_t)(slash - folder) >= root_size;) {
        *slash = '\0';
        limit = least(limit, read_limit(folder));
    }
    return limit;
}

/* Each line is "ID:CONTROLLERS:GROUP", with no controllers in v2. */
static uint64_t lowest_limit(const cgroup_paths *paths, const char *controller,
                             limit_reader *read_limit) {
    FILE *file = fopen(paths->membership, "re");
    if (!file) {
        return UINT64_MAX;
    }
    uint64_t limit = UINT64_MAX;
    char line[PATH_MAX];
    while (fgets(line, sizeof line, file)) {
        span rest = span_of(line);
        list_next(&rest, ':');
        span controllers = list_next(&rest, ':');
        if (controllers.size == 0 || list_has(controllers, controller)) {
            limit = least(limit,
                          lowest_upwards(paths->mount, controllers, trim_spaces(rest), read_limit));
        }
    }
    fclose(file);
    return limit;
}

uint64_t cgroup_memory(const cgroup_paths *paths) {
    return lowest_limit(paths, "memory", memory_of);
}

uint64_t cgroup_cores(const cgroup_paths *paths) {
    return lowest_limit(paths, "cpu", cores_of);
}
