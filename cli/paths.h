/* Paths and descriptors. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include <limits.h>
#include <stdbool.h>

/* What follows the last slash. */
const char *path_last(const char *path);

/* Each fills `result` and returns true, or fails with ENAMETOOLONG. */
bool path_beside(char result[PATH_MAX], const char *file, const char *name);
bool path_inside(char result[PATH_MAX], const char *folder, const char *name);

/* Closes a file, and returns whether that and the work on it succeeded. errno is the first error.
 */
bool close_after(int file, bool has_worked);

#endif
