#include "server/exit_status.h"

#include <stdarg.h>
#include <stdio.h>

exit_status complain(exit_status status, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* A quoted setting must not be able to steer the terminal. */
    for (char *at = line; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == 0x7f) {
            *at = '?';
        }
    }
    fprintf(stderr, "tenconv: %s\n", line);
    return status;
}
