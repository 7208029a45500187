#include "cli/signals.h"

#include "common/exit_status.h"
#include "common/streams.h"

#include <stdatomic.h>
#include <unistd.h>

static const char *_Atomic unfinished;

static void end_on_signal(int number) {
    static const char cut[] = "tenconv: the input file was cut while it was being read\n";
    const char *path = unfinished;
    if (path) {
        unlink(path);
    }
    if (number == SIGBUS) {
        static atomic_flag is_told = ATOMIC_FLAG_INIT;
        while (atomic_flag_test_and_set(&is_told)) {
            pause(); /* another thread came to the cut first, and is ending the program */
        }
        write_all(STDERR_FILENO, cut, sizeof cut - 1);
        _exit(STATUS_SYSTEM);
    }
    signal(number, SIG_DFL);
    raise(number);
}

static bool ends_program(int number) {
    static const int others[] = {SIGCHLD, SIGCONT, SIGURG, SIGWINCH, SIGTSTP, SIGTTIN, SIGTTOU};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        if (number == others[i]) {
            return false;
        }
    }
    struct sigaction now;
    return sigaction(number, NULL, &now) == 0 && now.sa_handler == SIG_DFL;
}

void signals_handle(void) {
    signal(SIGXFSZ, SIG_IGN); /* so that a write past the limit fails like any other */
    struct sigaction action = {.sa_handler = end_on_signal};
    sigfillset(&action.sa_mask);
    for (int number = 1; number <= SIGRTMAX; number++) {
        if (number == SIGBUS || ends_program(number)) {
            sigaction(number, &action, NULL);
        }
    }
}

void signals_remove(const char *path) {
    unfinished = path;
}

sigset_t signals_hold(void) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}

void signals_release(const sigset_t *before) {
    pthread_sigmask(SIG_SETMASK, before, NULL);
}
