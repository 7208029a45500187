#include "server/limits/workers.h"

#include "common/clock.h"

#define LOOK_UP_EVERY (100 * MILLISECOND)
/* To hand a slot over costs about as much as a piece of an answer, so it is not done for each. */
#define PATIENCE (5 * MILLISECOND)

typedef struct slot_waiter {
    TAILQ_ENTRY(slot_waiter) link;
    pthread_cond_t woken;
    uint64_t since;
} slot_waiter;

void workers_init(worker_slots *slots, uint64_t count) {
    *slots = (worker_slots){.free = count};
    pthread_mutex_init(&slots->lock, NULL);
    TAILQ_INIT(&slots->queue);
}

static bool take(worker_slots *slots) {
    bool taken = slots->free > 0;
    slots->free -= taken;
    return taken;
}

static void wake_first(worker_slots *slots) {
    if (slots->free > 0 && !TAILQ_EMPTY(&slots->queue)) {
        pthread_cond_signal(&TAILQ_FIRST(&slots->queue)->woken);
    }
}

bool workers_try(worker_slots *slots, overtaking overtakes) {
    pthread_mutex_lock(&slots->lock);
    const slot_waiter *first = TAILQ_FIRST(&slots->queue);
    bool taken = (!first || overtakes == OVERTAKES_ALL ||
                  (overtakes == OVERTAKES_RECENT && clock_now() - first->since < PATIENCE)) &&
                 take(slots);
    pthread_mutex_unlock(&slots->lock);
    return taken;
}

bool workers_wait(worker_slots *slots, const atomic_bool *give_up) {
    slot_waiter self = {.since = clock_now()};
    condition_init(&self.woken);
    bool taken = false;
    pthread_mutex_lock(&slots->lock);
    TAILQ_INSERT_TAIL(&slots->queue, &self, link);
    while (!*give_up && !(taken = TAILQ_FIRST(&slots->queue) == &self && take(slots))) {
        wait_until(&self.woken, &slots->lock, clock_now() + LOOK_UP_EVERY);
    }
    TAILQ_REMOVE(&slots->queue, &self, link);
    wake_first(slots);
    pthread_mutex_unlock(&slots->lock);
    pthread_cond_destroy(&self.woken);
    return taken;
}

void workers_release(worker_slots *slots) {
    pthread_mutex_lock(&slots->lock);
    slots->free++;
    wake_first(slots);
    pthread_mutex_unlock(&slots->lock);
}
