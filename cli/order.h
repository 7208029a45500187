/* What a subcommand that reads documents is told to do. Its flags and operands follow from the
 * library's operation of the same name. */
#ifndef CLI_ORDER_H
#define CLI_ORDER_H

#include "common/flags.h"
#include "common/operations.h"

/* A NULL path is standard input or output. */
typedef struct order {
    const tenconv_operation_info *operation;
    tenconv_job *job;
    const char *inputs[MOST_ROLES]; /* in the order of the operation's roles */
    size_t input_count;
    const char *output;
    bool has_output, as_json;
} order;

void order_add_flags(command_line *line);

/* What the help says after those flags. */
extern const char ORDER_NOTES[];

/* Sets the options on `job`, and keeps the rest. Complains of wrong usage. */
exit_status order_read(order *wanted, tenconv_job *job, const command_line *line);

#endif
