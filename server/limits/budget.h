/* Shares max_memory among requests. A part is kept for small ones, so that large ones cannot shut
 * them out. Any thread may call these. */
#ifndef SERVER_LIMITS_BUDGET_H
#define SERVER_LIMITS_BUDGET_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct memory_budget {
    uint64_t total;
    uint64_t large_total; /* for all large requests together, so also the most that one can get */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t held, held_by_large;
    TAILQ_HEAD(waiter_queue, waiter) queues[2]; /* the small and the large */
    uint64_t waiting;
    uint64_t wanted_until;
} memory_budget;

typedef struct budget_state {
    uint64_t held;
    uint64_t waiting;
    bool wanted; /* somebody waits, or was refused a moment ago */
} budget_state;

void budget_init(memory_budget *budget, uint64_t total);

/* For a request that holds nothing: waits its turn, briefly. Holders never wait, or they would
 * starve each other. */
bool budget_admit(memory_budget *budget, uint64_t bytes);

/* Changes a holding at once, or not at all. Shrinking always succeeds. */
bool budget_change(memory_budget *budget, uint64_t from, uint64_t to);

budget_state budget_look(memory_budget *budget);

#endif
