/* The subcommands that read documents. */
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/order.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static void prefer_by_extension(tenconv_job *job, const char *path) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    const tenconv_format_info *format = NULL;
    for (size_t i = 0; dot && (format = tenconv_format_at(i)); i++) {
        for (const char *const *extension = format->extensions; *extension; extension++) {
            if (strcasecmp(dot, *extension) == 0) {
                tenconv_prefer(job, format->name);
            }
        }
    }
}

static exit_status write_converted(tenconv_job *job, const order *wanted, progress *bar) {
    const tenconv_answer *answer = tenconv_answer_of(job);
    bool is_terminal = output_is_terminal(wanted->output);
    if (is_terminal) {
        progress_stop(bar);
    }
    if (is_terminal && answer->binary) {
        return usage_error(wanted->operation->name,
                           "%s is binary, so it is not written to a terminal: use -o FILE, a pipe, "
                           "or --to json",
                           answer->to->name);
    }
    bool is_written = output_write(job, wanted->output);
    progress_stop(bar);
    if (!is_written) {
        return report_system("write", wanted->output ? wanted->output : "standard output");
    }
    if (is_terminal && !wanted->output) {
        putchar('\n');
        fflush(stdout);
    }
    report_warnings(job);
    return STATUS_OK;
}

static exit_status run(tenconv_job *job, const order *wanted, report_printer *print) {
    progress bar;
    progress_start(&bar, job);
    tenconv_code code = tenconv_run(job, wanted->operation->name);
    if (code == TENCONV_OK && wanted->operation->writes_document) {
        return write_converted(job, wanted, &bar);
    }
    progress_stop(&bar);
    if (code != TENCONV_OK) {
        const char *first = wanted->inputs[0] ? wanted->inputs[0] : "stdin";
        /* An error does not say in which of several inputs it is. */
        return report_error(job, wanted->input_count == 1 ? first : NULL);
    }
    report_warnings(job);
    if (wanted->as_json) {
        return print_json_answer(job);
    }
    print(job);
    return STATUS_OK;
}

/* Call input_close in either case. */
static exit_status add_input(tenconv_job *job, const char *role, const char *path, input *in) {
    if (!path && isatty(STDIN_FILENO)) {
        fputs("tenconv: reading standard input; paste a tensor, then press Ctrl-D\n", stderr);
    }
    if (!input_open(in, path)) {
        return report_system("read", path ? path : "standard input");
    }
    tenconv_add_input(
        job, &(tenconv_input){.role = role, .name = path, .data = in->data, .size = in->size});
    return STATUS_OK;
}

exit_status document_command(tenconv_job *job, const command_line *line, report_printer *print) {
    order wanted;
    exit_status status = order_read(&wanted, job, line);
    if (status != STATUS_OK) {
        return status;
    }
    prefer_by_extension(job, wanted.output);
    output_handle_signals();
    input inputs[MOST_ROLES];
    size_t count = 0;
    for (; status == STATUS_OK && count < wanted.input_count; count++) {
        status =
            add_input(job, wanted.operation->roles[count], wanted.inputs[count], &inputs[count]);
    }
    status = status ? status : run(job, &wanted, print);
    while (count > 0) {
        input_close(&inputs[--count]);
    }
    return status;
}
