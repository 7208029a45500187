/* The clock of one connection. libmicrohttpd counts only idle time, so a client that drips would
 * live for ever. The connection's thread says what it waits for; the watchdog's thread judges. */
#ifndef SERVER_LIMITS_WATCH_H
#define SERVER_LIMITS_WATCH_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

#include "server/limits/presence.h"

typedef enum watch_phase {
    PHASE_NEW,  /* before the first request */
    PHASE_IDLE, /* between two */
    PHASE_HEADERS,
    PHASE_BODY,
    PHASE_DISCARD, /* the body of a request that is refused */
    PHASE_ANSWER,
} watch_phase;

typedef enum cut_reason {
    NOT_CUT,
    CUT_IDLE,
    CUT_TIMEOUT,
    CUT_DRIP,
    CUT_REFUSED,
    CUT_REASON_COUNT
} cut_reason;

typedef struct watch_rules {
    uint64_t timeout, idle_timeout, max_connections;
    bool can_speak; /* false under TLS, where only libmicrohttpd can write */
    char *timeout_message, *drip_message;
} watch_rules;

typedef struct connection_watch {
    LIST_ENTRY(connection_watch) link;
    int fd;
    const watch_rules *rules;
    client_presence presence;
    _Atomic uint64_t moved; /* bytes of body and answer, added by the connection */
    _Atomic uint64_t held;  /* bytes of the budget, which it sets */
    pthread_mutex_t lock;   /* of all that follows */
    watch_phase phase;
    cut_reason cut;
    uint64_t since, paused_at;
    uint64_t lap_start, lap_moved;
    uint64_t pace; /* bytes in the last whole lap */
    char *refusal;
} connection_watch;

void watch_init(connection_watch *watch, int fd, const watch_rules *rules);
void watch_destroy(connection_watch *watch);

/* Returns false if the connection has been cut. The clock runs on from the headers to the body. */
bool watch_enter(connection_watch *watch, watch_phase phase);

/* Enters PHASE_DISCARD. Takes a malloc'd HTTP answer, to send if the body does not end. */
void watch_discard(connection_watch *watch, char *refusal);

/* Stops the clock while the client waits for the daemon. */
void watch_pause(connection_watch *watch);
void watch_resume(connection_watch *watch);

/* Tells the client why, where it still can, and shuts the socket down. */
void watch_cut(connection_watch *watch, cut_reason reason);
cut_reason watch_cut_reason(connection_watch *watch);

/* What other clients are short of. */
typedef struct watch_shortage {
    bool memory, connections;
} watch_shortage;

/* Cuts the connection if it is overdue, or wastes what is short: by dripping, or by idling. Returns
 * the reason if this call cut it. */
cut_reason watch_judge(connection_watch *watch, watch_shortage shortage);

/* Whether a request is under way, or is likely to be in a moment. */
bool watch_is_busy(connection_watch *watch);

#endif
