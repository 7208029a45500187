/* A progress bar on stderr, for work that lasts over a second, and only on a terminal. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "tenconv.h"

#include <pthread.h>
#include <semaphore.h>

typedef struct progress {
    const tenconv_job *job; /* NULL while no bar is running */
    pthread_t thread;
    sem_t stop;
} progress;

void progress_start(progress *bar, const tenconv_job *job);

/* Erases the bar. May be called again. */
void progress_stop(progress *bar);

#endif
