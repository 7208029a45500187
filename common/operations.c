#include "common/operations.h"

#include <assert.h>
#include <string.h>

const tenconv_operation_info *operation_named(const char *name) {
    const tenconv_operation_info *operation = NULL;
    for (size_t i = 0; name && (operation = tenconv_operation_at(i)); i++) {
        if (strcmp(operation->name, name) == 0) {
            break;
        }
    }
    return operation;
}

const char *role_among(const char *const *roles, const char *name) {
    while (roles && *roles && !(name && strcmp(name, *roles) == 0)) {
        roles++;
    }
    return roles ? *roles : NULL;
}

size_t count_roles(const tenconv_operation_info *operation) {
    size_t count = 0;
    while (operation->roles[count]) {
        count++;
    }
    assert(count <= MOST_ROLES);
    return count;
}
