/* Contexts for memory that is freed before the job ends.
 *
 * Whoever makes one also clears it, and passes it to the work whose results may go then. That work
 * need not know: it allocates from the context that it is given. */
#ifndef BASE_SCRATCH_H
#define BASE_SCRATCH_H

#include "base/context.h"

/* A context of the same job with an arena of its own, which goes with that of `outer` at the
 * latest. If memory runs out, the job has failed for good, and this is `outer` itself. */
context *scratch_new(context *outer);

/* Frees all that was allocated from it, after which it may be used again. After an error it frees
 * nothing, since the error's place may lie there. */
void scratch_clear(context *scratch);

#endif
