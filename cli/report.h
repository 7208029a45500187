/* Errors and warnings on stderr. Each function that returns an int returns the exit status. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "tenconv.h"

/* Prints the job's error, with its line and a caret where it has a place. `source` may be NULL. */
int report_error(const tenconv_job *job, const char *source);

void report_warnings(const tenconv_job *job);

/* "cannot ACTION PATH: " and errno's text. */
int report_system(const char *action, const char *path);

#endif
