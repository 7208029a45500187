/* convert and inspect: the subcommands that read a document. */
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/terminal.h"
#include "server/units.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

typedef struct request {
    bool is_inspect;
    const char *input;  /* NULL for standard input */
    const char *output; /* NULL for standard output */
    bool has_input, has_output;
    bool as_json;
} request;

static bool is_switch(const tenconv_option_info *option) {
    return option->values &&
           (strcmp(option->values[0], "true") == 0 || strcmp(option->values[0], "false") == 0);
}

static void print_options(bool is_inspect) {
    const tenconv_option_info *option = NULL;
    for (size_t i = 0; (option = tenconv_option_at(i)); i++) {
        char value[64] = "";
        for (size_t v = 0, used = 0; option->values && option->values[v];
             v++, used = strlen(value)) {
            snprintf(value + used, sizeof value - used, "%s%s", v ? "|" : "", option->values[v]);
        }
        if (!is_inspect || option->for_reading) {
            print_flag_help(option->name, option->values ? value : option->placeholder,
                            option->summary);
        }
    }
    print_flag_help(
        "max_tensor", "SIZE",
        "The most that the values may take once expanded; by default the machine's memory.");
    puts("\nThe first of a flag's values is its default, and a flag alone means true.\n"
         "For a set, give --dtype, --shape and --cast once for each tensor, as NAME:VALUE.\n"
         "`tenconv formats` lists the formats, and `tenconv dtypes` the dtypes.");
}

void convert_help(void) {
    print_flag_help("o", "FILE",
                    "Replace this file, once the new one is whole. Its extension sets --to.");
    print_options(false);
}

void inspect_help(void) {
    print_flag_help("json", NULL, "Print what /v1/inspect answers.");
    print_options(true);
}

static int set_option(tenconv_job *job, arguments *args, const request *wanted) {
    const char *flags[64] = {"max_tensor", wanted->is_inspect ? "json" : "output"};
    size_t count = 2;
    const tenconv_option_info *option = NULL;
    for (size_t i = 0; (option = tenconv_option_at(i)) && !arguments_is(args, option->name); i++) {
        flags[count++] = option->name;
    }
    if (!option) {
        return refuse_flag(args, flags, count);
    }
    const char *value = is_switch(option) ? arguments_switch(args) : arguments_value(args);
    return !value                                  ? STATUS_USAGE
           : tenconv_set(job, option->name, value) ? report_error(job, NULL)
                                                   : STATUS_OK;
}

static int set_path(const arguments *args, const char *given, const char **path, bool *is_given) {
    if (!given || *is_given) {
        return given ? usage_error(args, "\"%s\" is one file too many", given) : STATUS_USAGE;
    }
    *path = strcmp(given, "-") == 0 ? NULL : given;
    *is_given = true;
    return STATUS_OK;
}

static int set_max_tensor(tenconv_job *job, arguments *args) {
    const char *value = arguments_value(args);
    uint64_t bytes = 0;
    if (!value || !parse_bytes(value, &bytes)) {
        return value ? usage_error(args, "--max-tensor is a size such as 4GiB, not \"%s\"", value)
                     : STATUS_USAGE;
    }
    tenconv_set_max_tensor(job, bytes);
    return STATUS_OK;
}

static int read_arguments(tenconv_job *job, arguments *args, request *wanted) {
    int status = STATUS_OK;
    tenconv_set_max_tensor(job, machine_memory());
    while (status == STATUS_OK && arguments_next(args)) {
        if (args->operand) {
            status = set_path(args, args->operand, &wanted->input, &wanted->has_input);
        } else if (!wanted->is_inspect &&
                   (arguments_is(args, "o") || arguments_is(args, "output"))) {
            status = set_path(args, arguments_value(args), &wanted->output, &wanted->has_output);
        } else if (wanted->is_inspect && arguments_is(args, "json") && !args->attached) {
            wanted->as_json = true;
        } else {
            status = arguments_is(args, "max_tensor") ? set_max_tensor(job, args)
                                                      : set_option(job, args, wanted);
        }
    }
    return status;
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

static int write_converted(tenconv_job *job, const arguments *args, const request *wanted,
                           progress *bar) {
    const tenconv_answer *answer = tenconv_answer_of(job);
    bool is_terminal = output_is_terminal(wanted->output);
    if (is_terminal) {
        progress_stop(bar);
    }
    if (is_terminal && answer->binary) {
        return usage_error(args,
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

static int run(tenconv_job *job, const arguments *args, const request *wanted, const input *in) {
    progress bar;
    progress_start(&bar, job);
    tenconv_code code =
        (wanted->is_inspect ? tenconv_inspect : tenconv_convert)(job, in->data, in->size);
    if (code == TENCONV_OK && !wanted->is_inspect) {
        return write_converted(job, args, wanted, &bar);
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

static int read_and_run(tenconv_job *job, arguments *args, request wanted) {
    int status = read_arguments(job, args, &wanted);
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
                 ? run(job, args, &wanted, &in)
                 : report_system("read", wanted.input ? wanted.input : "standard input");
    input_close(&in);
    return status;
}

int convert_command(tenconv_job *job, arguments *args) {
    return read_and_run(job, args, (request){.is_inspect = false});
}

int inspect_command(tenconv_job *job, arguments *args) {
    return read_and_run(job, args, (request){.is_inspect = true});
}
