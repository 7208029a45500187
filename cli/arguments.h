/* The arguments of a subcommand: `--flag value`, `--flag=value`, and operands. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "server/exit_status.h"

#include <stdbool.h>
#include <stddef.h>

/* Start with {command, argc, argv}. */
typedef struct arguments {
    const char *command;
    int count;
    char **items;
    bool after_dashes;

    /* The current argument: an operand, or else a flag with `_` for `-` and no dashes. */
    const char *operand;
    char flag[64];
    const char *written;  /* the flag as it was typed */
    const char *attached; /* what followed its `=`, or NULL */
} arguments;

/* False after the last. */
bool arguments_next(arguments *args);

bool arguments_is(const arguments *args, const char *flag);

/* The flag's value, or NULL after an error. */
const char *arguments_value(arguments *args);

/* The value of a flag that may stand alone, for "true". */
const char *arguments_switch(arguments *args);

/* These print an error and where to find help, and return STATUS_USAGE. */
int usage_error(const arguments *args, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
int refuse_flag(const arguments *args, const char *const *flags, size_t count);

#endif
