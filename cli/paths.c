#include "cli/paths.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *path_last(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool fits(int size) {
    if (size >= 0 && size < PATH_MAX) {
        return true;
    }
    errno = ENAMETOOLONG;
    return false;
}

bool path_beside(char result[PATH_MAX], const char *file, const char *name) {
    return fits(snprintf(result, PATH_MAX, "%.*s%s", (int)(path_last(file) - file), file, name));
}

bool path_inside(char result[PATH_MAX], const char *folder, const char *name) {
    return fits(snprintf(result, PATH_MAX, "%s%s%s", folder, *path_last(folder) ? "/" : "", name));
}

bool close_after(int file, bool has_worked) {
    int why = errno;
    bool is_closed = close(file) == 0;
    errno = has_worked ? errno : why;
    return has_worked && is_closed;
}
