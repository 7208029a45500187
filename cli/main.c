#include "cli/commands.h"
#include "cli/report.h"
#include "server/server.h"

#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name;
    const char *usage;
    const char *summary;
    exit_status (*run)(tenconv_job *job, const command_line *line);
    void (*add_flags)(command_line *line);
    const char *notes;                        /* end its help; or NULL */
    int (*run_daemon)(int argc, char **argv); /* instead of those three */
} command;

static const command commands[] = {
    {"serve", "[--config FILE] [--SETTING VALUE]...", "Run the daemon.",
     .run_daemon = serve_command},
    {"convert", "[FILE|-] [-o FILE] [--OPTION VALUE]...", "Convert tensors to another format.",
     convert_command, convert_flags, .notes = DOCUMENT_NOTES},
    {"inspect", "[FILE|-] [--json] [--OPTION VALUE]...",
     "Show a document's tensors and their statistics.", inspect_command, inspect_flags,
     .notes = DOCUMENT_NOTES},
    {"dtypes", "[NAME|NUMBER] [--refs] [--language L] [--json]",
     "List TensorFlow's dtypes, or show one.", dtypes_command, .add_flags = dtypes_flags},
    {"validate", "VALUE... [--language L] [--json]", "Check enum values and names of dtypes.",
     validate_command, .add_flags = validate_flags},
    {"formats", "[--json]", "List the formats.", formats_command, .add_flags = formats_flags},
    {"health", "[--listen ADDRESS]", "Ask a daemon whether it is alive.",
     .run_daemon = health_command},
};

enum { COMMANDS = sizeof commands / sizeof *commands };

static void print_help(FILE *file) {
    fputs(
        "tenconv converts tensors among TensorProto, JSON and other formats, exactly.\n\nUsage:\n",
        file);
    for (size_t i = 0; i < COMMANDS; i++) {
        fprintf(file, "  tenconv %s %s\n      %s\n", commands[i].name, commands[i].usage,
                commands[i].summary);
    }
    fputs("  tenconv COMMAND --help\n  tenconv --version\n\n"
          "Exit status: 0 success, 1 invalid input, 2 wrong usage, 3 a failure of the system.\n",
          file);
}

static int run(const command *chosen, int argc, char **argv) {
    if (chosen->run_daemon) {
        return chosen->run_daemon(argc, argv);
    }
    command_line line = {.count = argc, .words = argv};
    chosen->add_flags(&line);
    if (flags_ask_for_help(&line)) {
        printf("Usage: tenconv %s %s\n\n%s\n\n", chosen->name, chosen->usage, chosen->summary);
        flags_print_help(&line);
        fputs(chosen->notes ? chosen->notes : "", stdout);
        return STATUS_OK;
    }
    tenconv_job *job = tenconv_job_new(NULL);
    exit_status status = job ? chosen->run(job, &line) : report_system("allocate", "memory");
    tenconv_job_free(job);
    return (int)status;
}

static int dispatch(int argc, char **argv) {
    if (argc == 0 || is_help_flag(argv[0]) || (argc == 1 && strcmp(argv[0], "help") == 0)) {
        print_help(argc ? stdout : stderr);
        return argc ? STATUS_OK : STATUS_USAGE;
    }
    if (strcmp(argv[0], "help") == 0) {
        return dispatch(2, (char *[]){argv[1], "--help"});
    }
    if (strcmp(argv[0], "--version") == 0) {
        printf("tenconv %s\n", tenconv_version());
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
    return fflush(stdout) == 0 && !ferror(stdout) ? status
                                                  : (int)report_system("write", "standard output");
}
