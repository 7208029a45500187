/* Looks up the roles that the formats give to files' names. */
#ifndef FORMAT_FILE_ROLES_H
#define FORMAT_FILE_ROLES_H

#include "format/format.h"

/* NULL unless some format gives the file that role. */
const file_habit *file_habit_of(span path, file_role role);

static inline bool file_has_role(span path, file_role role) {
    return file_habit_of(path, role) != NULL;
}

/* The file of that role at the folder's top, by the first whole name or ending that fits only one.
 * Unless `from` is NULL, only that format's names count. */
const folder_file *folder_find_role(const folder *all, file_role role, const format *from);

#endif
