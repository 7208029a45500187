/* How every subcommand ends. */
#ifndef COMMON_EXIT_STATUS_H
#define COMMON_EXIT_STATUS_H

typedef enum exit_status {
    STATUS_OK = 0,
    STATUS_INVALID = 1,
    STATUS_DIFFERENT = 1, /* of diff, whose invalid input is STATUS_USAGE */
    STATUS_USAGE = 2,
    STATUS_SYSTEM = 3
} exit_status;

#endif
