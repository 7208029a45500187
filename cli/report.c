#include "cli/report.h"

#include "cli/output.h"
#include "common/terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

exit_status report_error(const tenconv_job *job, const char *source) {
    const tenconv_problem *error = tenconv_error(job);
    fputs("tenconv: ", stderr);
    if (source && error->code != TENCONV_BAD_OPTION) {
        print_safely(stderr, source, strlen(source));
        if (error->line) {
            fprintf(stderr, ":%" PRId64 ":%" PRId64, error->line, error->column);
        } else if (error->offset >= 0) {
            fprintf(stderr, ", byte %" PRId64, error->offset);
        }
        fputs(": ", stderr);
    }
    fprintf(stderr, "%s: %s\n", tenconv_code_at(error->code)->name, error->detail);
    if (*error->excerpt) {
        fprintf(stderr, "  %s\n  %*s^\n", error->excerpt, (int)error->excerpt_caret, "");
    }
    return error->code == TENCONV_BAD_OPTION ? STATUS_USAGE
           : error->code == TENCONV_INTERNAL ? STATUS_SYSTEM
                                             : STATUS_INVALID;
}

void report_warnings(const tenconv_job *job) {
    const tenconv_problem *warning = NULL;
    for (size_t i = 0; (warning = tenconv_warning_at(job, i)); i++) {
        fprintf(stderr, "tenconv: warning: %s: %s\n", tenconv_code_at(warning->code)->name,
                warning->detail);
    }
}

exit_status report_system(const char *action, const char *path) {
    const char *why = strerror(errno);
    fprintf(stderr, "tenconv: cannot %s ", action);
    print_safely(stderr, path, strlen(path));
    fprintf(stderr, ": %s\n", why);
    return STATUS_SYSTEM;
}

exit_status print_json_answer(tenconv_job *job) {
    if (!output_write(job, NULL)) {
        return report_system("write", "standard output");
    }
    putchar('\n');
    return STATUS_OK;
}
