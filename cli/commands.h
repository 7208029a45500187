/* The subcommands that need no daemon. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "common/flags.h"
#include "tenconv.h"

exit_status convert_command(tenconv_job *job, const command_line *line);
exit_status inspect_command(tenconv_job *job, const command_line *line);
exit_status dtypes_command(tenconv_job *job, const command_line *line);
exit_status validate_command(tenconv_job *job, const command_line *line);
exit_status formats_command(tenconv_job *job, const command_line *line);

/* Each adds its command's flags. */
void convert_flags(command_line *line);
void inspect_flags(command_line *line);
void dtypes_flags(command_line *line);
void validate_flags(command_line *line);
void formats_flags(command_line *line);

/* What the help says after the flags of a command that reads documents. */
extern const char DOCUMENT_NOTES[];

#endif
