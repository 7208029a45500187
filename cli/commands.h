/* The subcommands that need no daemon. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "common/flags.h"
#include "tenconv.h"

/* Prints for people what an operation found. */
typedef void report_printer(tenconv_job *job);

/* Runs one of the library's operations on files. `print` is NULL if it writes a document, or
 * compares two. */
exit_status document_command(tenconv_job *job, const command_line *line, report_printer *print);

exit_status dtypes_command(tenconv_job *job, const command_line *line);
exit_status validate_command(tenconv_job *job, const command_line *line);
exit_status formats_command(tenconv_job *job, const command_line *line);

/* Each adds its command's flags. */
void dtypes_flags(command_line *line);
void validate_flags(command_line *line);
void formats_flags(command_line *line);

#endif
