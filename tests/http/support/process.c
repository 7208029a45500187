#include "tests/http/support/support.h"

#include <dirent.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define ANNOUNCEMENT "listening on "

const char *program(void) {
    const char *path = getenv("TENCONV_PROGRAM");
    return path ? path : "build/tenconv";
}

static bool is_variable(const char *argument) {
    return argument && strncmp(argument, "TENCONV_", 8) == 0;
}

static void become(const process *child, const char *const *arguments) {
    /* A test that fails must leave nothing running. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (freopen(child->out_path, "w", stdout) && freopen(child->err_path, "w", stderr)) {
        for (; is_variable(*arguments); arguments++) {
            putenv((char *)*arguments);
        }
        if (*arguments) {
            execvp(*arguments, (char *const *)arguments);
        }
    }
    _exit(127);
}

process process_start(const char *const *arguments) {
    static unsigned count;
    count++;
    process child = {.out_path = scratch_file(printed("%u.out", count), TEXT("")),
                     .err_path = scratch_file(printed("%u.err", count), TEXT(""))};
    fflush(NULL);
    child.pid = fork();
    if (child.pid == 0) {
        become(&child, arguments);
    }
    assert_true(child.pid > 0);
    return child;
}

static bool has_ended(const process *child) {
    siginfo_t info = {0};
    return waitid(P_PID, child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

int process_wait(const process *child) {
    EVENTUALLY(has_ended(child));
    int status = 0;
    assert_int_equal(waitpid(child->pid, &status, 0), child->pid);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void learn_address(process *server) {
    EVENTUALLY(strchr(file_text(server->out_path), '\n') || has_ended(server));
    char *where = strstr(file_text(server->out_path), ANNOUNCEMENT);
    if (!where) {
        fail_msg("the daemon did not start: %s", file_text(server->err_path));
        return;
    }
    where = strtok(where + strlen(ANNOUNCEMENT), "\n");
    const char *host = strstr(where, "//");
    server->url = host ? where : "http://localhost";
    assert_true(address_parse(host ? host + 2 : where, &server->address));
}

process daemon_start(const char *const *arguments) {
    return daemon_start_after(NULL, arguments);
}

process daemon_start_after(const char *commands, const char *const *arguments) {
    const char *command[32] = {"TENCONV_LISTEN=127.0.0.1:0"};
    size_t count = 1;
    while (is_variable(*arguments)) {
        command[count++] = *arguments++;
    }
    if (commands) {
        command[count++] = "sh";
        command[count++] = "-c";
        command[count++] = printed("%s; exec \"$0\" \"$@\"", commands);
    }
    command[count++] = program();
    command[count++] = "serve";
    while (*arguments) {
        command[count++] = *arguments++;
    }
    process server = process_start(command);
    learn_address(&server);
    return server;
}

void daemon_stop(const process *server) {
    assert_int_equal(kill(server->pid, SIGTERM), 0);
    int status = process_wait(server);
    if (status != 0) {
        fputs(file_text(server->err_path), stderr);
        fail_msg("the daemon ended with %d", status);
    }
}

static process shared;

static int start_shared(void **state) {
    shared = daemon_start(LIST("--log", "off"));
    *state = &shared;
    return 0;
}

int run_on_default_daemon(const struct CMUnitTest *tests, size_t count) {
    int failures = _cmocka_run_group_tests("tests", tests, count, start_shared, NULL);
    /* Not a group's teardown, whose failure cmocka leaves out of its result. */
    if (shared.pid > 0) {
        daemon_stop(&shared);
    }
    return failures;
}

void threads_start(pthread_t *threads, size_t count, void *(*run)(void *)) {
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, run, NULL), 0);
    }
}

void threads_join(const pthread_t *threads, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
}

uint64_t process_memory(const process *child, const char *name) {
    const char *status = file_text(printed("/proc/%d/status", child->pid));
    assert_contains(status, name);
    return strtoull(strstr(status, name) + strlen(name) + 1, NULL, 10) * KIB;
}

size_t process_open_files(const process *child) {
    DIR *folder = opendir(printed("/proc/%d/fd", child->pid));
    size_t count = 0;
    assert_non_null(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
    }
    closedir(folder);
    return count;
}

uint64_t process_work(const process *child) {
    clockid_t clock;
    struct timespec time = {0};
    assert_int_equal(clock_getcpuclockid(child->pid, &clock), 0);
    assert_int_equal(clock_gettime(clock, &time), 0);
    return time.tv_sec * SECOND + time.tv_nsec;
}
