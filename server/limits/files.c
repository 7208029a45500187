#include "server/limits/files.h"

#include <fcntl.h>
#include <sys/resource.h>

#include "common/units.h"

/* The listener, libmicrohttpd's own, one to turn a client away with, and what libc may open. */
#define OWN_FILES 6

uint64_t files_allow_connections(uint64_t wanted) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0) {
        return wanted;
    }
    /* Files that were inherited take numbers too. */
    uint64_t unused = 0, limit = 0;
    for (; unused < wanted + OWN_FILES && limit < files.rlim_max; limit++) {
        unused += fcntl((int)limit, F_GETFD) < 0;
    }
    if (limit > files.rlim_cur) {
        uint64_t missing = limit - files.rlim_cur;
        files.rlim_cur = limit;
        unused -= setrlimit(RLIMIT_NOFILE, &files) == 0 ? 0 : lower(missing, unused);
    }
    return unused - lower(unused, OWN_FILES);
}
