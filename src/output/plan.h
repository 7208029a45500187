/* An answer, settled but not yet written: literal bytes, with steps between them that the pump
 * expands. Appending never reports failure; look at the context when the plan is complete. */
#ifndef OUTPUT_PLAN_H
#define OUTPUT_PLAN_H

#include "base/vector.h"
#include "number/base64.h"
#include "output/step.h"

/* Start with {cx}. What a step points to must live as long as the plan. */
typedef struct plan {
    context *cx;
    vector literal;
    vector steps;
    uint64_t step_bytes; /* what the steps expand to, unless `is_open_ended` */
    bool is_open_ended;  /* a step's size is known only once it is written */
    uint64_t work;       /* the steps' totals */
    size_t longest_gap;  /* between two values of a list */
    size_t window_bytes; /* that the pump needs for deferred values */
    bool in_base64;      /* the pump encodes all of it */
} plan;

static inline uint64_t plan_size(const plan *out) {
    uint64_t size = saturating_add(out->literal.size, out->step_bytes);
    return out->in_base64 ? base64_text_size(size) : size;
}

/* Empties the plan, and keeps its memory. */
void plan_clear(plan *out);

/* These copy. */
void plan_bytes(plan *out, const void *bytes, size_t size);
static inline void plan_text(plan *out, const char *text) {
    plan_bytes(out, text, strlen(text));
}
void plan_fill(plan *out, uint8_t byte, size_t count);
void plan_number(plan *out, number_type type, const void *value, non_finite_style style);
void plan_uint(plan *out, uint64_t value);
void plan_little_endian(plan *out, uint64_t value, size_t size);
void plan_varint(plan *out, uint64_t value);

/* Two spaces for each of `levels`, which will start so many `lines`. Deep indentation can outweigh
 * the values, so it counts against max_tensor. */
void plan_indent(plan *out, size_t levels, uint64_t lines);

/* These borrow. */
void plan_span(plan *out, span bytes);
void plan_run(plan *out, step_kind kind, const number_run *run);
void plan_list(plan *out, const list_layout *layout, const number_run *run);

/* `bytes`, which are borrowed, `times` over. See also pump_repeat. */
void plan_repeat(plan *out, span bytes, uint64_t times);

/* Text that `writer` makes from `data`, until it has brought the state's `done` to `total`. Threads
 * may share it, so it can begin at any `done`, and heeds `stop`. */
void plan_own(plan *out, own_pump *writer, const void *data, uint64_t total);

/* The same, where it is known that the text has `size` bytes. */
void plan_own_sized(plan *out, own_pump *writer, const void *data, uint64_t total, uint64_t size);

/* plan_run for a STEP_VARINTS whose size is known. */
void plan_varints(plan *out, const number_run *run, uint64_t size);

#endif
