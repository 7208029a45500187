/* Lists in a log that are only members of a tensor's description. Read by themselves, they would
 * have another shape or dtype than that tensor, or other values. */
#ifndef FORMAT_PRINT_MEMBERS_H
#define FORMAT_PRINT_MEMBERS_H

#include "base/context.h"

/* Start with {0}. */
typedef struct log_members {
    /* The braces around the latest shape or dtype, the latest values, and the latest of either that
     * was taken for a tensor. */
    const uint8_t *around_form, *around_values, *around_taken;
    const uint8_t *body; /* the first that were all three; or NULL */
} log_members;

/* Notes a labelled list or string in the braces that open at `brace`, which may be NULL. */
void log_members_note(log_members *seen, const uint8_t *brace, span label, bool is_taken);

/* Refuses a log in which a member of a JSON body was taken for a tensor. */
bool log_check_no_body(context *cx, const log_members *seen);

/* Refuses the label of a list if it is a TensorProto's field of values. */
bool log_check_no_field(context *cx, span label);

#endif
