/* Lists in a log that are only members of a tensor's description. Read by themselves, they would
 * have another shape or dtype than that tensor, or other values. */
#ifndef FORMAT_PRINT_MEMBERS_H
#define FORMAT_PRINT_MEMBERS_H

#include "format/print/search.h"

/* The braces that the latest list of each kind stood in. Start with {0}. */
typedef struct log_members {
    const uint8_t *around_shape, *around_values;
} log_members;

/* Refuses the print that was just found if it is such a list. */
bool check_is_no_member(context *cx, log_members *seen, const log_nesting *nesting,
                        const log_print *found);

#endif
