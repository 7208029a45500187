/* Writes a long step in stretches, on the job's threads, while the pump hands out the earlier
 * ones. For the pump only. */
#ifndef OUTPUT_AHEAD_H
#define OUTPUT_AHEAD_H

#include "output/plan.h"

typedef struct ahead ahead;

/* NULL, with no error, if the plan has nothing to share, or the job no threads or no memory. */
ahead *ahead_new(const plan *source, size_t least_room);

/* The next text of `current` after `state`, which is moved past it. The bytes last until the next
 * call. If it gives none, the pump must write on by itself, as far as state->stop. */
span ahead_take(ahead *work, const step *current, step_state *state);

/* Waits for the threads, and forgets what they wrote. */
void ahead_stop(ahead *work);

#endif
