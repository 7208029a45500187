/* Rows that run the program through a shell, each in a folder of its own. $T is the program. */
#ifndef TESTS_UNIT_COMMANDS_H
#define TESTS_UNIT_COMMANDS_H

#include "cases.h"

#include <limits.h>
#include <sys/wait.h>

/* A script exits with this where the machine cannot run it. */
enum { CANNOT_RUN = 77 };

typedef struct command_case {
    const char *name;
    const char *script;
    int status;
    const char *has; /* in what it prints on either stream */
} command_case;

static inline void run_script(void **state) {
    const command_case *row = *state;
    char program[PATH_MAX];
    assert_non_null(realpath(getenv("TENCONV_PROGRAM"), program));
    setenv("T", program, 1);
    setenv("SCRIPT", row->script, 1);
    FILE *shell = popen("folder=$(mktemp -d) && trap 'rm -r \"$folder\"' EXIT && cd \"$folder\" && "
                        "sh -c \"$SCRIPT\" </dev/null 2>&1",
                        "r");
    char printed[8192] = "";
    printed[fread(printed, 1, sizeof printed - 1, shell)] = 0;
    int status = pclose(shell);
    if (WEXITSTATUS(status) == CANNOT_RUN) {
        skip();
    }
    if (WEXITSTATUS(status) != row->status || !strstr(printed, row->has)) {
        fail_msg("exit %d: %s", WEXITSTATUS(status), printed);
    }
}

static inline int run_commands(const command_case *rows, size_t count) {
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    for (size_t i = 0; i < count; i++) {
        tests[i] = (struct CMUnitTest){rows[i].name, run_script, .initial_state = (void *)&rows[i]};
    }
    int failures = _cmocka_run_group_tests("commands", tests, count, NULL, NULL);
    free(tests);
    return failures;
}

#endif
