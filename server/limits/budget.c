#include "server/limits/budget.h"

#include "common/clock.h"
#include "common/units.h"

#define SMALL_REQUEST (512 * KIB)
#define MOST_KEPT_FOR_SMALL (64 * MIB)
/* Long enough for the watchdog to find a client that drips, and to drop it. */
#define LONGEST_WAIT (3 * SECOND)

typedef struct waiter {
    TAILQ_ENTRY(waiter) link;
} waiter;

void budget_init(memory_budget *budget, uint64_t total) {
    uint64_t kept = total / 16 < MOST_KEPT_FOR_SMALL ? total / 16 : MOST_KEPT_FOR_SMALL;
    *budget = (memory_budget){.total = total, .large_total = total - kept};
    pthread_mutex_init(&budget->lock, NULL);
    condition_init(&budget->changed);
    TAILQ_INIT(&budget->queues[0]);
    TAILQ_INIT(&budget->queues[1]);
}

static uint64_t if_large(uint64_t bytes) {
    return bytes > SMALL_REQUEST ? bytes : 0;
}

static bool try_change(memory_budget *budget, uint64_t from, uint64_t to) {
    uint64_t held = budget->held - from + to;
    uint64_t held_by_large = budget->held_by_large - if_large(from) + if_large(to);
    if (held > budget->total || held_by_large > budget->large_total) {
        return false;
    }
    budget->held = held;
    budget->held_by_large = held_by_large;
    return true;
}

static bool wait_in_line(memory_budget *budget, struct waiter_queue *queue, uint64_t bytes) {
    uint64_t deadline = clock_now() + LONGEST_WAIT;
    waiter self;
    TAILQ_INSERT_TAIL(queue, &self, link);
    budget->waiting++;
    bool admitted = false;
    while (!admitted && wait_until(&budget->changed, &budget->lock, deadline)) {
        admitted = TAILQ_FIRST(queue) == &self && try_change(budget, 0, bytes);
    }
    budget->waiting--;
    TAILQ_REMOVE(queue, &self, link);
    pthread_cond_broadcast(&budget->changed);
    return admitted;
}

bool budget_admit(memory_budget *budget, uint64_t bytes) {
    struct waiter_queue *queue = &budget->queues[if_large(bytes) > 0];
    pthread_mutex_lock(&budget->lock);
    bool admitted =
        (TAILQ_EMPTY(queue) && try_change(budget, 0, bytes)) || wait_in_line(budget, queue, bytes);
    pthread_mutex_unlock(&budget->lock);
    return admitted;
}

bool budget_change(memory_budget *budget, uint64_t from, uint64_t to) {
    pthread_mutex_lock(&budget->lock);
    bool changed = try_change(budget, from, to);
    if (!changed) {
        /* Until the refused client has tried again. */
        budget->wanted_until = clock_now() + 2 * SECOND;
    } else if (to < from && budget->waiting > 0) {
        pthread_cond_broadcast(&budget->changed);
    }
    pthread_mutex_unlock(&budget->lock);
    return changed;
}

budget_state budget_look(memory_budget *budget) {
    pthread_mutex_lock(&budget->lock);
    budget_state state = {budget->held, budget->waiting,
                          budget->waiting > 0 || clock_now() < budget->wanted_until};
    pthread_mutex_unlock(&budget->lock);
    return state;
}
