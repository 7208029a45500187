/* The system's limit on open files, of which each connection takes one. */
#ifndef SERVER_LIMITS_FILES_H
#define SERVER_LIMITS_FILES_H

#include <stdint.h>

/* Raises the limit as far as it needs and can, and returns how many of these connections fit.
 * libmicrohttpd spins if it runs out of files before it reaches its own limit. */
uint64_t files_allow_connections(uint64_t wanted);

#endif
