#include "cli/output.h"

#include "common/exit_status.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The file that is being written, for the signal handler. */
static char unfinished[PATH_MAX + 32];
static volatile sig_atomic_t has_unfinished;

static void end_on_signal(int number) {
    static const char cut[] = "tenconv: the input file was cut while it was being read\n";
    if (has_unfinished) {
        unlink(unfinished);
    }
    if (number == SIGBUS) {
        (void)!write(STDERR_FILENO, cut, sizeof cut - 1);
        _exit(STATUS_SYSTEM);
    }
    raise(number); /* the default action is back */
}

void output_handle_signals(void) {
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGBUS};
    struct sigaction action = {.sa_handler = end_on_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(numbers[i], &action, NULL);
        }
    }
    signal(SIGXFSZ, SIG_IGN); /* so that a write past the limit fails like any other */
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size) {
        ssize_t written = write(file, bytes, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes += written > 0 ? written : 0;
        size -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* Not tenconv_borrow: write() from a mapped input is slower than a copy through a warm buffer. */
static bool write_answer(tenconv_job *job, int file) {
    static char buffer[256 * 1024];
    for (;;) {
        size_t size = tenconv_read(job, buffer, sizeof buffer);
        if (size == 0 || !write_all(file, buffer, size)) {
            return size == 0;
        }
    }
}

/* Keeps the first error in errno. */
static bool close_after(int file, bool is_written) {
    int why = errno;
    bool is_closed = close(file) == 0;
    errno = is_written ? errno : why;
    return is_written && is_closed;
}

static bool replace_file(tenconv_job *job, const char *path, mode_t mode) {
    const char *slash = strrchr(path, '/');
    snprintf(unfinished, sizeof unfinished, "%.*s.tenconv-XXXXXX",
             slash ? (int)(slash + 1 - path) : 0, path);
    int file = mkstemp(unfinished);
    if (file < 0) {
        return false;
    }
    has_unfinished = true;
    (void)!fchmod(file, mode); /* some file systems have no modes */
    bool is_replaced = close_after(file, write_answer(job, file)) && rename(unfinished, path) == 0;
    int why = errno;
    if (!is_replaced) {
        unlink(unfinished);
    }
    has_unfinished = false;
    errno = why;
    return is_replaced;
}

bool output_write(tenconv_job *job, const char *path) {
    if (!path) {
        return write_answer(job, STDOUT_FILENO);
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return errno == ENOENT && replace_file(job, path, 0666 & ~mask);
    }
    /* A link stays, and what it points to is replaced. A device or a pipe can only be written to.
     */
    char target[PATH_MAX];
    if (S_ISREG(old.st_mode) && strcmp(path, "/dev/stdout") != 0) {
        return access(path, W_OK) == 0 && realpath(path, target) &&
               replace_file(job, target, old.st_mode & 0777);
    }
    int file = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    return file >= 0 && close_after(file, write_answer(job, file));
}

bool output_is_terminal(const char *path) {
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISCHR(status.st_mode)) {
        return !path && isatty(STDOUT_FILENO);
    }
    int file = open(path, O_WRONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    return file >= 0 && close_after(file, isatty(file));
}
