#include "format/file_roles.h"

static bool fits(span leaf, const char *pattern) {
    const char *star = strchr(pattern, '*');
    if (!star) {
        return span_is(leaf, pattern);
    }
    size_t start = (size_t)(star - pattern);
    return path_ends(span_after(leaf, start), star + 1) && leaf.size >= start &&
           memcmp(leaf.data, pattern, start) == 0;
}

const file_habit *file_habit_of(span path, file_role role) {
    span leaf = path_leaf(path);
    const format *kind = NULL;
    for (size_t i = 0; (kind = format_at(i)); i++) {
        for (const file_habit *habit = kind->files; habit && habit->pattern; habit++) {
            if (habit->role == role && fits(leaf, habit->pattern)) {
                return habit;
            }
        }
    }
    return NULL;
}

const folder_file *folder_find_role(const folder *all, file_role role, const format *from) {
    const folder_file *found = NULL;
    const format *kind = NULL;
    for (size_t i = 0; !found && (kind = format_at(i)); i++) {
        const file_habit *habit = !from || from == kind ? kind->files : NULL;
        for (; !found && habit && habit->pattern; habit++) {
            if (habit->role == role) {
                found = *habit->pattern == '*' ? folder_find_ending(all, habit->pattern + 1)
                                               : folder_find(all, span_of(habit->pattern));
            }
        }
    }
    return found;
}
