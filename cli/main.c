#include "cli/commands.h"
#include "cli/order.h"
#include "cli/report.h"
#include "cli/summaries.h"
#include "common/streams.h"
#include "server/server.h"

#include <stdio.h>
#include <string.h>

/* A command that has neither `run` nor `run_daemon` is the library's operation of its name. */
typedef struct command {
    const char *name;
    const char *usage;
    const char *summary; /* NULL where the operation has one */
    exit_status (*run)(tenconv_job *job, const command_line *line);
    void (*add_flags)(command_line *line); /* goes with `run` */
    int (*run_daemon)(int argc, char **argv);
    report_printer *print; /* for an operation that reports on one document */
} command;

static const command commands[] = {
    {"serve", "[--config FILE] [--SETTING VALUE]...", "Run the daemon.",
     .run_daemon = serve_command},
    {"convert", .usage = "[[NAME=]FILE|DIR|-]... [-o FILE] [--OPTION VALUE]..."},
    {"inspect", "[[NAME=]FILE|DIR|-]... [--json] [--OPTION VALUE]...", .print = print_summaries},
    {"diff",
     .usage = "A B [--json] [--OPTION VALUE]... [--a-OPTION VALUE]... [--b-OPTION VALUE]..."},
    {"dtypes", "[NAME|NUMBER] [--refs] [--language L] [--json]",
     "List TensorFlow's dtypes, or show one.", dtypes_command, .add_flags = dtypes_flags},
    {"validate", "VALUE... [--language L] [--json]", "Check enum values and names of dtypes.",
     validate_command, .add_flags = validate_flags},
    {"formats", "[--json]", "List the formats.", formats_command, .add_flags = formats_flags},
    {"health", "[--listen ADDRESS]", "Ask a daemon whether it is alive.",
     .run_daemon = health_command},
};

enum { COMMANDS = sizeof commands / sizeof *commands };

static const char *summary_of(const command *row) {
    return row->summary ? row->summary : operation_named(row->name)->summary;
}

static void print_help(FILE *file) {
    fputs(
        "tenconv converts tensors among TensorProto, JSON and other formats, exactly.\n\nUsage:\n",
        file);
    for (size_t i = 0; i < COMMANDS; i++) {
        fprintf(file, "  tenconv %s %s\n      %s\n", commands[i].name, commands[i].usage,
                summary_of(&commands[i]));
    }
    fputs("  tenconv COMMAND --help\n  tenconv --version\n\n"
          "A switch alone means true. Its value may be true, yes or 1, or false, no or 0.\n"
          "Exit status: 0 success, 1 invalid input, 2 wrong usage, 3 a failure of the system.\n"
          "Of diff: 0 a match, 1 a difference, 2 invalid input or usage, and 3 likewise.\n",
          file);
}

static int run(const command *chosen, int argc, char **argv) {
    if (chosen->run_daemon) {
        return chosen->run_daemon(argc, argv);
    }
    command_line line = {.count = argc, .words = argv};
    (chosen->run ? chosen->add_flags : order_add_flags)(&line);
    if (flags_ask_for_help(&line)) {
        fprintf(standard_output(), "Usage: tenconv %s %s\n\n%s\n\n", chosen->name, chosen->usage,
                summary_of(chosen));
        flags_print_help(&line);
        fputs(chosen->run ? "" : order_notes(&line), standard_output());
        return STATUS_OK;
    }
    tenconv_job *job = tenconv_job_new(NULL);
    exit_status status = !job          ? report_system("allocate", "memory")
                         : chosen->run ? chosen->run(job, &line)
                                       : document_command(job, &line, chosen->print);
    tenconv_job_free(job);
    return (int)status;
}

static int dispatch(int argc, char **argv) {
    if (argc == 0 || is_help_flag(argv[0]) || (argc == 1 && strcmp(argv[0], "help") == 0)) {
        print_help(argc ? standard_output() : standard_error());
        return argc ? STATUS_OK : STATUS_USAGE;
    }
    if (strcmp(argv[0], "help") == 0) {
        return dispatch(2, (char *[]){argv[1], "--help"});
    }
    if (strcmp(argv[0], "--version") == 0) {
        fprintf(standard_output(), "tenconv %s\n", tenconv_version());
        return STATUS_OK;
    }
    const char *names[COMMANDS];
    for (size_t i = 0; i < COMMANDS; i++) {
        names[i] = commands[i].name;
        if (strcmp(argv[0], names[i]) == 0) {
            return run(&commands[i], argc, argv);
        }
    }
    const char *meant = tenconv_nearest(argv[0], names, COMMANDS);
    return (int)usage_error("", "there is no command \"%s\"%s%s%s", argv[0],
                            meant ? ": did you mean " : "", meant ? meant : "", meant ? "?" : "");
}

int main(int argc, char **argv) {
    int status = dispatch(argc - 1, argv + 1);
    return flush_output() ? status : (int)report_system("write", "standard output");
}
