/* The rest of an answer that is too long to plan at once. All of it has been checked before the
 * answer starts, and each part is planned again when the answer's reader reaches it. */
#ifndef OPERATION_SEQUEL_H
#define OPERATION_SEQUEL_H

#include "output/pump.h"

typedef struct sequel sequel;

struct sequel {
    /* Frees the last part, and plans the next into `part`. False at the end and after an error. */
    bool (*plan_next)(sequel *self);
    void (*rewind)(sequel *self);
    plan part;
    uint64_t size; /* of all parts; 0 unless that is known */
};

/* Starts the pump on the next part. False at the end. It fails only for lack of memory, after a
 * cancel, or if the input has changed. */
bool sequel_next(context *cx, sequel *rest, pump *flow, bool *has_failed);

/* An empty plan in `scratch` for the next part, with room for as much as the last one had. */
plan *sequel_start_part(sequel *rest, context *scratch);

/* For work on tensors that have been checked once. Their warnings have been given, and their values
 * have been held to max_tensor. False, with the error, if `work` fails all the same. */
bool repeat_checked(context *cx, void (*work)(void *data), void *data);

#endif
