/* How every subcommand ends. */
#ifndef COMMON_EXIT_STATUS_H
#define COMMON_EXIT_STATUS_H

typedef enum exit_status {
    STATUS_OK = 0,
    STATUS_INVALID = 1,
    STATUS_USAGE = 2,
    STATUS_SYSTEM = 3
} exit_status;

#endif
