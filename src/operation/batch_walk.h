/* Loads the selected tensors of a large document a batch of rows at a time, into scratch memory. */
#ifndef OPERATION_BATCH_WALK_H
#define OPERATION_BATCH_WALK_H

#include "operation/visit.h"
#include "read/batch_part.h"
#include "tensor/batches.h"

/* One tensor, followed through the batches. */
typedef struct batch_track {
    bool is_unreadable; /* its reader lists it only to say why, so it is in no batch */
    /* The dtype and shape of all its batches as one, with no values. Complete after one pass. */
    tensor whole;
    batch_part part;

    /* The rest is batch_walk.c's own. */
    uint64_t stored_length; /* of the first axis as it is stored */
    uint64_t stored_before, kept_before;
    int64_t *dims;
} batch_track;

typedef struct batch_walk {
    const opened *o;
    purpose aim;
    batch_track *tracks; /* one for each tensor */
    context *scratch;    /* what is allocated from this goes with the batch */
    document batch;      /* the loaded tensors, until the next call */
    batch_cursor at;     /* after that batch */
    /* The values turned out to be of a kind that only whole tensors do justice to. */
    bool needs_whole;

    /* The rest is batch_walk.c's own. */
    struct batch_walk *columns; /* under `stack`, the walk that reads; else NULL */
    batch_limit limit;
    visit start, held;
    bool is_first_pass;
} batch_walk;

/* NULL if the workspace's document is to be loaded whole: it is small, or has no batches, or an
 * option needs whole columns. NULL after an error too. */
batch_walk *batch_walk_start(workspace *work, purpose aim);

/* Frees the last batch, and loads the next. False at the end, after an error, and once
 * `needs_whole` is set. */
bool batch_walk_next(batch_walk *walk);

/* Frees the last batch, and goes back to the first. */
void batch_walk_rewind(batch_walk *walk);

/* Notes progress by the rows, in the current stage. */
void batch_walk_note_progress(const batch_walk *walk);

#endif
