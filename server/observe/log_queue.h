/* Carries lines to stderr on a thread of its own, so that a reader that stalls holds up no request.
 * There is one queue, as there is one stderr. Any thread may call these. */
#ifndef SERVER_OBSERVE_LOG_QUEUE_H
#define SERVER_OBSERVE_LOG_QUEUE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns false if there is no thread to be had. */
bool log_queue_start(void);

/* Takes one line with its end, of at most PIPE_BUF bytes. Drops it if the queue is full. */
void log_queue_add(const char *line, size_t size);

/* The lines that found no room, or could not be written. */
uint64_t log_queue_dropped(void);

/* Waits for the lines to be written, but only briefly. */
void log_queue_stop(void);

#endif
