/* An answer, settled but not yet written: literal bytes, with steps between them that the pump
 * expands. Appending never reports failure; look at the context when the plan is complete. */
#ifndef OUTPUT_PLAN_H
#define OUTPUT_PLAN_H

#include "base/vector.h"
#include "number/print.h"
#include "number/run.h"
#include "tensor/shape.h"

/* Values with brackets and commas around them. */
typedef struct list_layout {
    shape nesting; /* no dim is 0; a rank of 0 is one bare value */
    bool is_pretty;
    unsigned indent; /* levels, of the line that the list starts on */
    span separator;  /* if not empty, this stands between the values, and there are no brackets */
    bool in_quotes;  /* each number */
    non_finite_style style;
    /* Without `ends` the values are the step's numbers. With it they are texts that end at those
     * offsets in the step's bytes, the last of which repeats. */
    const size_t *ends;
    size_t text_count;
} list_layout;

typedef enum step_kind {
    STEP_RAW,     /* the run's bytes */
    STEP_BASE64,  /* those in base64 */
    STEP_ESCAPED, /* those with C's escapes */
    STEP_VARINTS, /* its integers as protobuf packs them */
    STEP_LIST
} step_kind;

typedef struct step {
    step_kind kind;
    size_t literal_end; /* it comes after this many of the literal bytes */
    uint64_t total;     /* bytes or values to work through */
    number_run run;
    list_layout list;
} step;

/* Start with {cx}. What a step points to must live as long as the plan. */
typedef struct plan {
    context *cx;
    vector literal;
    vector steps;
    uint64_t step_bytes; /* what the steps expand to, unless `is_open_ended` */
    bool is_open_ended;  /* a step's size is known only once it is written */
    uint64_t work;       /* the steps' totals */
    size_t longest_gap;  /* between two values of a list */
} plan;

static inline uint64_t plan_size(const plan *out) {
    return saturating_add(out->literal.size, out->step_bytes);
}

/* Empties the plan, and keeps its memory. */
void plan_clear(plan *out);

/* These copy. */
void plan_bytes(plan *out, const void *bytes, size_t size);
void plan_text(plan *out, const char *text);
void plan_fill(plan *out, uint8_t byte, size_t count);
void plan_number(plan *out, number_type type, const void *value, non_finite_style style);
void plan_uint(plan *out, uint64_t value);
void plan_little_endian(plan *out, uint64_t value, size_t size);
void plan_varint(plan *out, uint64_t value);

/* These borrow. */
void plan_span(plan *out, span bytes);
void plan_run(plan *out, step_kind kind, const number_run *run);
void plan_list(plan *out, const list_layout *layout, const number_run *run);

/* The size of a STEP_VARINTS. */
uint64_t varints_size(const number_run *run);

/* plan_run for a STEP_VARINTS whose size is known. */
void plan_varints(plan *out, const number_run *run, uint64_t size);

#endif
