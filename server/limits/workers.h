/* The slots of the setting `workers`. Any thread may call these. */
#ifndef SERVER_LIMITS_WORKERS_H
#define SERVER_LIMITS_WORKERS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct worker_slots {
    pthread_mutex_t lock;
    uint64_t free;
    TAILQ_HEAD(slot_queue, slot_waiter) queue;
} worker_slots;

void workers_init(worker_slots *slots, uint64_t count);

/* Whom of those in line a request may pass, as waking one of them costs more than its work does. */
typedef enum overtaking {
    OVERTAKES_NONE,
    OVERTAKES_RECENT, /* an answer's next piece: those who have waited under 5 ms */
    OVERTAKES_ALL     /* a small request */
} overtaking;

/* Takes a slot if that needs no wait. */
bool workers_try(worker_slots *slots, overtaking overtakes);

/* Takes a slot after all who are in line. Returns false, with none, soon after *give_up is set. */
bool workers_wait(worker_slots *slots, const atomic_bool *give_up);

void workers_release(worker_slots *slots);

#endif
