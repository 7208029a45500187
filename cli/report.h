/* A job's outcome: its JSON answer, and errors and warnings on stderr. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "cli/remedies.h"
#include "common/exit_status.h"
#include "tenconv.h"

/* Prints the job's error, with its file, its line and a caret where it has a place, and then its
 * remedies. `source` is the operand that it must be in, or NULL. */
exit_status report_error(const tenconv_job *job, const char *source, implied_options implied);

void report_warnings(const tenconv_job *job, implied_options implied);

/* "cannot ACTION PATH: " and errno's text. */
exit_status report_system(const char *action, const char *path);

/* Says why an answer broke off: its input has changed, its job has failed, or else by errno. */
exit_status report_unwritten(const tenconv_job *job, const char *path);

/* Prints a JSON answer on stdout as its route gives it, and a line end. */
exit_status print_json_answer(tenconv_job *job);

#endif
