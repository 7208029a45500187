/* The program under conditions that a shell cannot set up: non-blocking pipes, signals at the worst
 * moment, extended attributes. */
#include "cases.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#define WORDS(...) ((char *const[]){"tenconv", __VA_ARGS__, NULL})

static const char TENSOR[] = "{\"dtype\":\"int8\",\"shape\":[1],\"values\":[7]}";
static char program[PATH_MAX], folder[] = "/tmp/tenconv-test-XXXXXX";

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static int enter_folder(void **state) {
    (void)state;
    return !realpath(getenv("TENCONV_PROGRAM"), program) || !mkdtemp(folder) || chdir(folder);
}

static int leave_folder(void **state) {
    (void)state;
    if (chdir(folder) != 0) {
        return -1;
    }
    unlink("in");
    unlink("out");
    return rmdir(folder);
}

/* `file` becomes the program's descriptor `as`. */
static pid_t start(char *const *words, int file, int as) {
    pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        dup2(file, as);
        execv(program, words);
        _exit(127);
    }
    return child;
}

static int status_of(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

static void wait_until_asleep_or_ended(pid_t child) {
    char path[64], state = 0;
    snprintf(path, sizeof path, "/proc/%d/stat", child);
    while (state != 'S' && state != 'Z') {
        usleep(1000);
        FILE *file = fopen(path, "r");
        assert_int_equal(fscanf(file, "%*s %*s %c", &state), 1);
        fclose(file);
    }
}

static void waits_for_input(void **state) {
    (void)state;
    int ends[2];
    assert_int_equal(pipe2(ends, O_NONBLOCK | O_CLOEXEC), 0);
    pid_t child = start(WORDS("convert"), ends[0], STDIN_FILENO);
    wait_until_asleep_or_ended(child);
    assert_int_equal(write(ends[1], TENSOR, strlen(TENSOR)), strlen(TENSOR));
    close(ends[1]);
    assert_int_equal(status_of(child), 0);
    assert_true(fcntl(ends[0], F_GETFL) & O_NONBLOCK);
    close(ends[0]);
}

static void expect_through_full_pipe(char *const *words, int as, int status, const char *text) {
    int ends[2];
    assert_int_equal(pipe2(ends, O_CLOEXEC), 0);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    char printed[16384] = "";
    size_t blocks = 0;
    while (write(ends[1], printed, PIPE_BUF) > 0) {
        blocks++;
    }
    pid_t child = start(words, ends[1], as);
    close(ends[1]);
    wait_until_asleep_or_ended(child);
    FILE *reader = fdopen(ends[0], "r");
    while (blocks--) {
        assert_int_equal(fread(printed, 1, PIPE_BUF, reader), PIPE_BUF);
    }
    printed[fread(printed, 1, sizeof printed - 1, reader)] = 0;
    fclose(reader);
    assert_int_equal(status_of(child), status);
    assert_non_null(strstr(printed, text));
}

static void waits_for_room(void **state) {
    (void)state;
    write_file("in", TENSOR);
    expect_through_full_pipe(WORDS("convert", "in", "--to=json"), STDOUT_FILENO, 0, TENSOR);
    expect_through_full_pipe(WORDS("convert", "in", "--to=json", "-o", "/dev/fd/9"), 9, 0, TENSOR);
    expect_through_full_pipe(WORDS("inspect", "in"), STDOUT_FILENO, 0, "HISTOGRAM");
    expect_through_full_pipe(WORDS("dtypes"), STDOUT_FILENO, 0, "DT_UINT64");
    expect_through_full_pipe(WORDS("convert", "--help"), STDOUT_FILENO, 0, "--max-tensor");
    expect_through_full_pipe(WORDS("convert", "nothing"), STDERR_FILENO, 3, "cannot read");
    expect_through_full_pipe(WORDS("convert", "--nothing"), STDERR_FILENO, 2, "See: tenconv");
}

/* The kernel sends the signal as soon as the program does `event` to a file of the folder. */
static int status_after_signal(int number, int event) {
    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        signal(number, SIG_DFL);
        int watched = open(".", O_RDONLY);
        if (fcntl(watched, F_SETSIG, number) != 0 || fcntl(watched, F_NOTIFY, event) != 0) {
            _exit(ENOSYS);
        }
        execv(program, WORDS("convert", "in", "-o", "out"));
        _exit(127);
    }
    return status_of(child);
}

static void signals_leave_no_file(void **state) {
    (void)state;
    const int numbers[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGXCPU,
                           SIGPIPE, SIGALRM, SIGUSR1, SIGABRT, SIGRTMAX};
    write_file("in", TENSOR);
    unlink("out");
    for (size_t i = 0; i < 2 * COUNT_OF(numbers); i++) {
        int status = status_after_signal(numbers[i / 2], i % 2 ? DN_CREATE : DN_MODIFY);
        if (status == ENOSYS) {
            skip();
        }
        assert_int_equal(status, -numbers[i / 2]);
        glob_t found;
        assert_int_equal(glob(".tenconv*", 0, NULL, &found), GLOB_NOMATCH);
        assert_int_not_equal(access("out", F_OK), 0);
    }
}

static void attributes_stay(void **state) {
    (void)state;
    write_file("in", TENSOR);
    write_file("out", "old");
    if (setxattr("out", "user.origin", "lab", 3, 0) != 0) {
        skip();
    }
    assert_int_equal(status_of(start(WORDS("convert", "in", "-o", "out"), 0, 0)), 0);
    char value[8] = "";
    assert_int_equal(getxattr("out", "user.origin", value, sizeof value), 3);
    assert_string_equal(value, "lab");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waits_for_input), cmocka_unit_test(waits_for_room),
        cmocka_unit_test(signals_leave_no_file), cmocka_unit_test(attributes_stay)};
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
