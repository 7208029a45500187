/* Cancels a job whose client has gone before its answer began. Later, a write that fails shows it.
 *
 * TCP does not tell a client that has closed from one that has only finished sending, as nc -N
 * does. So the job of such a client may still do a little work, which is enough for a small one. */
#ifndef SERVER_LIMITS_PRESENCE_H
#define SERVER_LIMITS_PRESENCE_H

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

#include "tenconv.h"

typedef struct client_presence {
    int fd;
    atomic_bool has_gone; /* for good */
    pthread_mutex_t lock; /* of all that follows */
    tenconv_job *job;     /* or NULL */
    clockid_t work_clock; /* of the job's thread */
    uint64_t work_limit;  /* on that clock; 0 while the client's side is open */
    bool may_finish;
} client_presence;

void presence_init(client_presence *presence, int fd);
void presence_destroy(client_presence *presence);

/* Names the calling thread's job, or NULL, which must be done before the job is freed. */
void presence_guard(client_presence *presence, tenconv_job *job);

/* While this is false, a client that closes its side has gone at once. A new job starts with true.
 */
void presence_allow_finish(client_presence *presence, bool may_finish);

/* Looks at the socket, if there is a job. Any thread may call it. */
void presence_check(client_presence *presence);

#endif
