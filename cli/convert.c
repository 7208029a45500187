/* convert and inspect: the subcommands that read a document. */
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/summaries.h"
#include "common/machine.h"
#include "common/units.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct request {
    const char *command;
    tenconv_job *job;
    bool is_inspect;
    const char *input;  /* NULL for standard input */
    const char *output; /* NULL for standard output */
    bool has_input, has_output;
    bool as_json;
} request;

const char DOCUMENT_NOTES[] =
    "\nThe first of a flag's values is its default, and a flag alone means true.\n"
    "For a set, give --dtype, --shape and --cast once for each tensor, as NAME:VALUE.\n"
    "`tenconv formats` lists the formats, and `tenconv dtypes` the dtypes.\n";

static void add_options(command_line *line, bool is_inspect) {
    const tenconv_option_info *option = NULL;
    for (size_t i = 0; (option = tenconv_option_at(i)); i++) {
        bool is_switch = option->values && parse_boolean(option->values[0], &(bool){false});
        flags_add(line,
                  (flag_info){option->name, option->placeholder,
                              !is_inspect || option->for_reading ? option->summary : NULL,
                              is_switch ? FLAG_SWITCH : FLAG_WITH_VALUE, .values = option->values});
    }
    flags_add(line, (flag_info){"max_tensor", "SIZE",
                                .summary = "The most that the values may take once expanded; by "
                                           "default the machine's memory."});
}

void convert_flags(command_line *line) {
    flags_add(
        line,
        (flag_info){"o", "FILE",
                    .summary =
                        "Replace this file, once the new one is whole. Its extension sets --to."});
    flags_add(line, (flag_info){.name = "output"});
    add_options(line, false);
}

void inspect_flags(command_line *line) {
    flags_add(line,
              (flag_info){"json", NULL, "Print what /v1/inspect answers.", .kind = FLAG_ALONE});
    add_options(line, true);
}

static exit_status set_path(const char *command, const char *given, const char **path,
                            bool *is_given) {
    if (*is_given) {
        return usage_error(command, "\"%s\" is one file too many", given);
    }
    *path = strcmp(given, "-") == 0 ? NULL : given;
    *is_given = true;
    return STATUS_OK;
}

static exit_status set_max_tensor(const request *wanted, const char *value) {
    uint64_t bytes = 0;
    if (!parse_bytes(value, &bytes)) {
        return usage_error(wanted->command, "--max-tensor is a size such as 4GiB, not \"%s\"",
                           value);
    }
    tenconv_set_max_tensor(wanted->job, bytes);
    return STATUS_OK;
}

static exit_status read_argument(void *context, const argument *given) {
    request *wanted = context;
    if (argument_check(given) != STATUS_OK) {
        return STATUS_USAGE;
    }
    if (given->is_operand) {
        return set_path(wanted->command, given->written, &wanted->input, &wanted->has_input);
    }
    if (argument_is(given, "o") || argument_is(given, "output")) {
        return set_path(wanted->command, given->value, &wanted->output, &wanted->has_output);
    }
    if (argument_is(given, "json")) {
        wanted->as_json = true;
        return STATUS_OK;
    }
    if (argument_is(given, "max_tensor")) {
        return set_max_tensor(wanted, given->value);
    }
    return tenconv_set(wanted->job, given->name, given->value) == TENCONV_OK
               ? STATUS_OK
               : report_error(wanted->job, NULL);
}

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

static exit_status write_converted(tenconv_job *job, const request *wanted, progress *bar) {
    const tenconv_answer *answer = tenconv_answer_of(job);
    bool is_terminal = output_is_terminal(wanted->output);
    if (is_terminal) {
        progress_stop(bar);
    }
    if (is_terminal && answer->binary) {
        return usage_error(wanted->command,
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

static exit_status run(tenconv_job *job, const request *wanted, const input *in) {
    progress bar;
    progress_start(&bar, job);
    tenconv_code code =
        (wanted->is_inspect ? tenconv_inspect : tenconv_convert)(job, in->data, in->size);
    if (code == TENCONV_OK && !wanted->is_inspect) {
        return write_converted(job, wanted, &bar);
    }
    progress_stop(&bar);
    if (code != TENCONV_OK) {
        return report_error(job, wanted->input ? wanted->input : "stdin");
    }
    report_warnings(job);
    if (wanted->as_json) {
        return print_json_answer(job);
    }
    print_summaries(job);
    return STATUS_OK;
}

static exit_status read_and_run(tenconv_job *job, const command_line *line, request wanted) {
    wanted.command = line->words[0];
    wanted.job = job;
    tenconv_set_max_tensor(job, machine_memory());
    exit_status status = flags_read(line, read_argument, &wanted);
    if (status != STATUS_OK) {
        return status;
    }
    prefer_by_extension(job, wanted.output);
    output_handle_signals();
    if (!wanted.input && isatty(STDIN_FILENO)) {
        fputs("tenconv: reading standard input; paste a tensor, then press Ctrl-D\n", stderr);
    }
    input in;
    status = input_open(&in, wanted.input)
                 ? run(job, &wanted, &in)
                 : report_system("read", wanted.input ? wanted.input : "standard input");
    input_close(&in);
    return status;
}

exit_status convert_command(tenconv_job *job, const command_line *line) {
    return read_and_run(job, line, (request){.is_inspect = false});
}

exit_status inspect_command(tenconv_job *job, const command_line *line) {
    return read_and_run(job, line, (request){.is_inspect = true});
}
