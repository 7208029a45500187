/* The library's operations that read documents, as routes and subcommands name them. */
#ifndef COMMON_OPERATIONS_H
#define COMMON_OPERATIONS_H

#include "tenconv.h"

/* The most inputs that one operation takes. */
enum { MOST_ROLES = 4 };

/* NULL if there is none of this name, or `name` is NULL. */
const tenconv_operation_info *operation_named(const char *name);

/* The one of an operation's roles that is called `name`, or NULL. Either argument may be NULL. */
const char *role_among(const char *const *roles, const char *name);

/* Whether it has the two sides of a diff. */
static inline bool has_sides(const tenconv_operation_info *operation) {
    return role_among(operation->roles, "b") != NULL;
}

/* Of those that it needs. */
size_t count_roles(const tenconv_operation_info *operation);

#endif
