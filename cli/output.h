#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "tenconv.h"

/* Makes a signal that ends the program remove the unfinished file first, and a mapped input that is
 * cut meanwhile an error. */
void output_handle_signals(void);

/* Writes the job's answer to standard output, or to `path`, which it replaces only once the new
 * file is whole. False with errno. */
bool output_write(tenconv_job *job, const char *path);

/* Whether that output is a terminal. */
bool output_is_terminal(const char *path);

#endif
