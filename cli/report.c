#include "cli/report.h"

#include "base/shown.h"
#include "cli/changes.h"
#include "cli/output.h"
#include "common/streams.h"
#include "common/terminal.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static const char *advice_for(const tenconv_problem *error) {
    switch (error->cause) {
    case TENCONV_CAUSE_EMPTY:
        return ". Name a file that holds a tensor, or pipe one in";
    case TENCONV_CAUSE_ALLOCATOR:
        return ". Free some memory, raise `ulimit -d` or `ulimit -v`, or take one tensor with "
               "--tensor NAME";
    case TENCONV_CAUSE_MAX_TENSOR:
    case TENCONV_CAUSE_MAX_INFLATED:
        return ". The flag --max-tensor SIZE sets this limit";
    default:
        return "";
    }
}

/* "a.npz: x.npy, byte 8: " or "a.json:1:5: ", and only the line where no file is known. */
static void print_place(FILE *out, const tenconv_problem *error, const char *source) {
    const char *file = *error->file ? error->file : source;
    if (!file) {
        if (error->line) {
            fprintf(out, "line %" PRId64 ", column %" PRId64 ": ", error->line, error->column);
        }
        return;
    }
    if (source && strcmp(source, file) != 0) {
        print_safely(out, source, strlen(source));
        fputs(": ", out);
    }
    print_safely(out, file, strlen(file));
    if (error->line) {
        fprintf(out, ":%" PRId64 ":%" PRId64, error->line, error->column);
    } else if (error->offset >= 0) {
        fprintf(out, ", byte %" PRId64, error->offset);
    }
    fputs(": ", out);
}

static void print_sentence(FILE *out, const tenconv_problem *problem) {
    fprintf(out, "%s: ", tenconv_code_at(problem->code)->name);
    print_safely(out, problem->detail, strlen(problem->detail));
}

/* An escape takes several columns, so those before the caret are measured. */
static void print_excerpt(FILE *out, const tenconv_problem *error) {
    span text = span_of(error->excerpt);
    size_t before = 0;
    for (size_t i = 0; i < error->excerpt_caret && before < text.size; i++) {
        before += show_character(text.data + before, span_end(text)).size;
    }
    fputs("  ", out);
    print_safely(out, error->excerpt, text.size);
    fprintf(out, "\n  %*s^\n", (int)print_safely(NULL, error->excerpt, before), "");
}

static void report_remedies(const tenconv_problem *problem, implied_options implied) {
    if (print_remedies(standard_error(), "  try: ", "\n   or: ", implied, problem->remedies,
                       problem->remedy_count)) {
        putc('\n', standard_error());
    }
}

exit_status report_error(const tenconv_job *job, const char *source, implied_options implied) {
    const tenconv_problem *error = tenconv_error(job);
    FILE *out = standard_error();
    fputs("tenconv: ", out);
    if (*error->side && error->code == TENCONV_BAD_OPTION) { /* no file is named */
        fprintf(out, "side %s: ", error->side);
    }
    print_place(out, error, error->code == TENCONV_BAD_OPTION ? NULL : source);
    print_sentence(out, error);
    fprintf(out, "%s\n", advice_for(error));
    if (*error->excerpt) {
        print_excerpt(out, error);
    }
    report_remedies(error, implied);
    return error->code == TENCONV_BAD_OPTION ? STATUS_USAGE
           : error->code == TENCONV_INTERNAL ? STATUS_SYSTEM
                                             : STATUS_INVALID;
}

void report_warnings(const tenconv_job *job, implied_options implied) {
    const tenconv_problem *warning = NULL;
    for (size_t i = 0; (warning = tenconv_warning_at(job, i)); i++) {
        fputs("tenconv: warning: ", standard_error());
        print_sentence(standard_error(), warning);
        putc('\n', standard_error());
        /* Its sentence names the flags to add, but not those that are in their way. */
        if (warning->remedy_count && *warning->remedies->drop) {
            report_remedies(warning, implied);
        }
    }
}

exit_status report_system(const char *action, const char *path) {
    const char *why = strerror(errno);
    fprintf(standard_error(), "tenconv: cannot %s ", action);
    print_safely(standard_error(), path, strlen(path));
    fprintf(standard_error(), ": %s\n", why);
    return STATUS_SYSTEM;
}

exit_status report_unwritten(const tenconv_job *job, const char *path) {
    int why = errno;
    const char *changed = changes_find();
    errno = why;
    return changed ? changes_report(changed)
           : tenconv_error(job)->code != TENCONV_OK
               ? report_error(job, NULL, (implied_options){0})
               : report_system("write", path ? path : "standard output");
}

exit_status print_json_answer(tenconv_job *job) {
    if (!output_write(job, NULL)) {
        return report_unwritten(job, NULL);
    }
    if (!output_is_terminal(NULL)) { /* where the line is ended already */
        putc('\n', standard_output());
    }
    return STATUS_OK;
}
