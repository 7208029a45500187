/* How every subcommand ends, and how `serve` and `health` say why. */
#ifndef SERVER_EXIT_STATUS_H
#define SERVER_EXIT_STATUS_H

typedef enum exit_status {
    STATUS_OK = 0,
    STATUS_INVALID = 1,
    STATUS_USAGE = 2,
    STATUS_SYSTEM = 3
} exit_status;

/* Prints one line on stderr, and returns `status`. */
exit_status complain(exit_status status, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
