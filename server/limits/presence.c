#include "server/limits/presence.h"

#include <poll.h>

#include "common/clock.h"

/* Processor time, so that neither a busy machine nor a wait for a worker uses it up. */
#define WORK_AFTER_CLOSE (50 * MILLISECOND)

void presence_init(client_presence *presence, int fd) {
    *presence = (client_presence){.fd = fd};
    pthread_mutex_init(&presence->lock, NULL);
}

void presence_destroy(client_presence *presence) {
    pthread_mutex_destroy(&presence->lock);
}

void presence_guard(client_presence *presence, tenconv_job *job) {
    pthread_mutex_lock(&presence->lock);
    presence->job = job;
    if (job) {
        pthread_getcpuclockid(pthread_self(), &presence->work_clock);
        presence->work_limit = 0;
        presence->may_finish = true;
    }
    pthread_mutex_unlock(&presence->lock);
}

void presence_allow_finish(client_presence *presence, bool may_finish) {
    pthread_mutex_lock(&presence->lock);
    presence->may_finish = may_finish;
    pthread_mutex_unlock(&presence->lock);
}

static bool has_worked_enough(client_presence *presence) {
    struct timespec time = {0};
    clock_gettime(presence->work_clock, &time);
    uint64_t worked = (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
    if (presence->work_limit == 0) {
        presence->work_limit = worked + WORK_AFTER_CLOSE;
    }
    return worked > presence->work_limit;
}

/* POLLHUP is a reset, a closed Unix socket, or the daemon's own shutdown at the end of a drain. */
static bool has_gone(client_presence *presence) {
    struct pollfd socket = {.fd = presence->fd, .events = POLLRDHUP};
    return poll(&socket, 1, 0) > 0 && (socket.revents & (POLLHUP | POLLERR) ||
                                       !presence->may_finish || has_worked_enough(presence));
}

void presence_check(client_presence *presence) {
    pthread_mutex_lock(&presence->lock);
    if (presence->job && has_gone(presence)) {
        presence->has_gone = true;
        tenconv_cancel(presence->job);
    }
    pthread_mutex_unlock(&presence->lock);
}
