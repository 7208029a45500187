#include "server/settings/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/settings/file.h"
#include "server/settings/table.h"

#define VARIABLE_PREFIX "TENCONV_"

typedef struct parsed_flag {
    slice name;        /* without its dashes; empty if the argument is no flag */
    const char *value; /* NULL if it has none */
} parsed_flag;

static bool is_flag(const char *argument) {
    return strncmp(argument, "--", 2) == 0;
}

/* Reads "--name value" or "--name=value", and moves *index past it. */
static parsed_flag next_flag(int argc, char **argv, int *index) {
    const char *argument = argv[(*index)++];
    if (!is_flag(argument)) {
        return (parsed_flag){slice_of(NULL), argument};
    }
    slice name = {argument + 2, strcspn(argument + 2, "=")};
    if (name.data[name.size] == '=') {
        return (parsed_flag){name, name.data + name.size + 1};
    }
    return (parsed_flag){name, *index < argc && !is_flag(argv[*index]) ? argv[(*index)++] : NULL};
}

static exit_status load_file(server_settings *settings, int argc, char **argv) {
    const char *path = NULL;
    for (int index = 0; index < argc;) {
        parsed_flag flag = next_flag(argc, argv, &index);
        if (slice_is(flag.name, "config")) {
            if (path || !flag.value) {
                return complain(STATUS_USAGE, "--config needs the name of one file");
            }
            path = flag.value;
        }
    }
    path = path ? path : getenv(VARIABLE_PREFIX "CONFIG");
    return path ? settings_read_file(settings, path) : STATUS_OK;
}

/* The prefix is not ours alone: Kubernetes sets TENCONV_PORT and more for a Service named tenconv.
 * So a variable that resembles no setting is let through. */
static exit_status load_variable(server_settings *settings, setting_source *source,
                                 const char *entry) {
    slice name = {entry, strcspn(entry, "=")};
    const char *value = entry[name.size] ? entry + name.size + 1 : "";
    if (slice_is(name, "token")) {
        settings->token = value;
        return STATUS_OK;
    }
    if (slice_is(name, "config") || !setting_nearest(name)) {
        return STATUS_OK;
    }
    return settings_set(settings, source, name, value);
}

static exit_status load_environment(server_settings *settings) {
    setting_source source = {.name = "the environment", .spelling = AS_VARIABLE};
    exit_status status = STATUS_OK;
    for (char **entry = environ; *entry && status == STATUS_OK; entry++) {
        if (strncmp(*entry, VARIABLE_PREFIX, strlen(VARIABLE_PREFIX)) == 0) {
            status = load_variable(settings, &source, *entry + strlen(VARIABLE_PREFIX));
        }
    }
    if (status == STATUS_OK && settings->token) {
        if (getenv(VARIABLE_PREFIX "TOKEN_FILE")) {
            return complain(STATUS_USAGE, "TENCONV_TOKEN and TENCONV_TOKEN_FILE are both set; "
                                          "keep one");
        }
        settings->token_file[0] = '\0';
    }
    return status;
}

static exit_status load_flags(server_settings *settings, int argc, char **argv) {
    setting_source source = {.name = "the command line", .spelling = AS_FLAG};
    exit_status status = STATUS_OK;
    for (int index = 0; index < argc && status == STATUS_OK;) {
        const char *argument = argv[index];
        parsed_flag flag = next_flag(argc, argv, &index);
        if (flag.name.size == 0) {
            status = complain(STATUS_USAGE, "unexpected \"%s\"; write a setting as --NAME VALUE",
                              argument);
        } else if (!slice_is(flag.name, "config")) {
            status = settings_set(settings, &source, flag.name, flag.value);
        }
    }
    return status;
}

exit_status settings_load(server_settings *settings, int argc, char **argv) {
    settings_default(settings);
    exit_status status = load_file(settings, argc, argv);
    status = status ? status : load_environment(settings);
    status = status ? status : load_flags(settings, argc, argv);
    if (*settings->token_file) {
        settings->token = NULL;
    }
    return status;
}

static void print_flag(const char *name, const char *placeholder, const char *summary,
                       const char *fallback) {
    printf("  %s %s\n      %s", name, placeholder, summary);
    if (fallback) {
        printf(" (default: %s)", fallback);
    }
    putchar('\n');
}

bool settings_help(int argc, char **argv, const char *introduction) {
    bool asked = false;
    for (int i = 0; i < argc; i++) {
        asked |= strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0;
    }
    if (!asked) {
        return false;
    }
    printf("%s\nA flag (--max-body) beats the environment (TENCONV_MAX_BODY), which beats the\n"
           "file (\"max_body\").\n\n",
           introduction);
    print_flag("--config", "FILE", "A JSON object of settings", NULL);
    for (const setting_info *row = SETTINGS; row < SETTINGS + SETTING_COUNT; row++) {
        print_flag(setting_spell(row, AS_FLAG).text, row->kind->placeholder, row->summary,
                   row->fallback);
    }
    return true;
}
