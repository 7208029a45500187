/* Lists and selects a very large set a portion at a time; see tensor/portions.h. */
#ifndef OPERATION_PORTION_WALK_H
#define OPERATION_PORTION_WALK_H

#include "operation/visit.h"
#include "tensor/portions.h"

/* It must not move. */
typedef struct portion_walk {
    /* The tensors at hand, of which there are some. They and its context last until the next call.
     * In the first pass the end is not known, so each portion counts as the last. */
    opened portion;
    portion_place place;
    batch_cursor at; /* after that portion */
    visit held;      /* which lets go of it */

    /* The rest is portion_walk.c's own. */
    opened *whole; /* whose document learns of what the envelopes hold */
    batch_limit limit;
    uint64_t passed, total; /* tensors; the second is 0 in the first pass */
    bool keeps_all;
} portion_walk;

/* With `keeps_all`, each portion lasts as long as the job. */
void portion_walk_start(portion_walk *walk, workspace *work, bool keeps_all);

/* False at the end, and after an error. */
bool portion_walk_next(portion_walk *walk);

/* After the first pass. Records may have no tensors, and a set of one tensor or one ragged column
 * is treated in ways of its own, so that one must be listed whole after all. */
static inline bool portion_walk_found_few(const portion_walk *walk) {
    return walk->total <= 2;
}

void portion_walk_rewind(portion_walk *walk);

/* Notes progress in the current stage, of which this is one of so many `passes`. */
void portion_walk_note_progress(const portion_walk *walk, uint64_t pass, uint64_t passes);

/* How many records a reader may list at once. Past that it is to offer portions. */
uint64_t most_listed_records(const workspace *work);

#endif
