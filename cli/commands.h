/* The subcommands that need no daemon. Each returns the exit status. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/arguments.h"
#include "tenconv.h"

int convert_command(tenconv_job *job, arguments *args);
int inspect_command(tenconv_job *job, arguments *args);
int dtypes_command(tenconv_job *job, arguments *args);
int validate_command(tenconv_job *job, arguments *args);
int formats_command(tenconv_job *job, arguments *args);

/* Each prints the flags of its --help. */
void convert_help(void);
void inspect_help(void);
void dtypes_help(void);
void validate_help(void);
void formats_help(void);

/* Prints a JSON answer as its route gives it, and a line end. */
int print_json_answer(tenconv_job *job);

/* Prints what tenconv_inspect found, for people. */
void print_summaries(const tenconv_job *job);

#endif
