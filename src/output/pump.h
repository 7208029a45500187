/* Turns a plan into bytes, a piece at a time. Only the pump pauses; once started it neither
 * allocates nor fails. */
#ifndef OUTPUT_PUMP_H
#define OUTPUT_PUMP_H

#include "output/plan.h"

/* Start with {0}. It may be started again on another plan, and keeps the memory that it took from
 * the contexts of earlier ones. */
typedef struct pump {
    const plan *plan;
    size_t literal_done;
    size_t steps_done;
    uint64_t work_done; /* of the steps that are finished */
    step_state state;
    vector memory;
    uint8_t *stage; /* where a step writes when the caller's buffer has too little room left */
    size_t least_room;
    span staged;     /* not yet handed out */
    uint8_t quad[4]; /* of base64, where the caller's buffer ends inside one */
    size_t quad_left;
    /* Of a step whose values are deferred: the same step, as far as those in `window` reach. */
    step part;
    uint8_t *window;

    struct ahead *ahead; /* or NULL */
} pump;

bool pump_start(pump *flow, const plan *source);
void pump_rewind(pump *flow);

/* As tenconv_write_ahead. The pump then keeps its plan, and is rewound before either is freed. */
bool pump_go_ahead(pump *flow);

/* As tenconv_read, tenconv_borrow and tenconv_take. The work is linear in the bytes that they give.
 * A read ends early once the job is cancelled. */
size_t pump_read(pump *flow, uint8_t *buffer, size_t capacity);
span pump_borrow(pump *flow);
span pump_take(pump *flow);

/* Appends all that a plan stands for. */
bool pump_all(pump *flow, const plan *source, vector *bytes);

/* Appends what `part` stands for to `out`, `times` over, and holds it in memory only once. */
void pump_repeat(plan *out, const plan *part, uint64_t times);

#endif
