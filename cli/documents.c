/* The subcommands that read documents. */
#include "cli/changes.h"
#include "cli/commands.h"
#include "cli/comparisons.h"
#include "cli/cores.h"
#include "cli/order.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/signals.h"
#include "cli/spool.h"
#include "cli/target.h"
#include "cli/temporary.h"

#include <string.h>

static void report_remarks(const order *wanted) {
    report_warnings(wanted->job, wanted->implied);
    target_explain(wanted);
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

    /* The next program may print the answer in mid-line, or end this one early, as `head` does. */
    bool remarks_first = output_goes_to_a_program(wanted->output);
    if (remarks_first) {
        progress_stop(bar);
        report_remarks(wanted);
        progress_start(bar, job);
    }
    bool is_written = output_write(job, wanted->output);
    progress_stop(bar);
    if (!is_written) {
        return report_unwritten(job, wanted->output);
    }
    if (!remarks_first) {
        report_remarks(wanted);
    }
    return STATUS_OK;
}

/* The operand that the job's error must be in, or NULL. */
static const char *source_of_error(const order *wanted) {
    const tenconv_problem *error = tenconv_error(wanted->job);
    if (*error->side) {
        return operand_name(&wanted->inputs[*error->side - 'a']);
    }
    const char *name = NULL;
    size_t suspects = 0;
    for (size_t i = 0; i < wanted->input_count; i++) {
        if ((strcmp(wanted->inputs[i].role, "fit") == 0) == error->is_in_model) {
            name = operand_name(&wanted->inputs[i]);
            suspects++;
        }
    }
    return suspects == 1 ? name : NULL;
}

static void release_pages(void *context) {
    const order *wanted = context;
    for (size_t i = 0; i < wanted->input_count; i++) {
        operand_release(&wanted->inputs[i]);
    }
    spool_release();
}

/* Each of these explains an error of the job better than the job can, and spoils a success. */
static exit_status check_inputs(const order *wanted, progress *bar) {
    const char *changed = changes_find();
    const operand *refusing = NULL;
    for (size_t i = 0; i < wanted->input_count && !refusing; i++) {
        refusing = wanted->inputs[i].refusal ? &wanted->inputs[i] : NULL;
    }
    if (!changed && !refusing && !temporary_has_failed()) {
        return STATUS_OK;
    }
    progress_stop(bar);
    return changed    ? changes_report(changed)
           : refusing ? operand_report_refusal(refusing)
                      : temporary_report();
}

/* A long report is made from the input while it is printed, so it may fail half way. */
static exit_status print_findings(tenconv_job *job, const order *wanted, report_printer *print) {
    report_warnings(job, wanted->implied);
    if (wanted->as_json) {
        return print_json_answer(job);
    }
    if (has_sides(wanted->operation)) {
        return print_comparisons(wanted);
    }
    print(job);
    return tenconv_error(job)->code == TENCONV_OK && !changes_find() ? STATUS_OK
                                                                     : report_unwritten(job, NULL);
}

static exit_status run(tenconv_job *job, const order *wanted, report_printer *print) {
    cores_lend(job);
    progress bar;
    progress_start(&bar, job);
    tenconv_code code = tenconv_run(job, wanted->operation->name);
    exit_status status = check_inputs(wanted, &bar);
    if (status != STATUS_OK) {
        return status;
    }
    if (code == TENCONV_OK && wanted->operation->writes_document) {
        return write_converted(job, wanted, &bar);
    }
    progress_stop(&bar);
    return code == TENCONV_OK ? print_findings(job, wanted, print)
                              : report_error(job, source_of_error(wanted), wanted->implied);
}

/* As diff(1) has them. */
static exit_status status_of_diff(const tenconv_job *job, exit_status status) {
    if (status == STATUS_OK) {
        return tenconv_matches(job) ? STATUS_OK : STATUS_DIFFERENT;
    }
    return status == STATUS_INVALID ? STATUS_USAGE : status;
}

exit_status document_command(tenconv_job *job, const command_line *line, report_printer *print) {
    order wanted;
    exit_status status = order_read(&wanted, job, line);
    status = status ? status : target_choose(&wanted);
    signals_handle();
    uint64_t input_bytes = 0;
    for (size_t i = 0; status == STATUS_OK && i < wanted.input_count; i++) {
        status = operand_open(&wanted.inputs[i], job);
        input_bytes += wanted.inputs[i].bytes.size;
    }
    limits_apply(wanted.chosen, job, input_bytes);
    tenconv_set_release(job, release_pages, &wanted);
    status = status ? status : run(job, &wanted, print);
    order_free(&wanted);
    changes_forget();
    return has_sides(wanted.operation) ? status_of_diff(job, status) : status;
}
