#include "output/plan.h"

#include "number/base64.h"
#include "number/varints.h"
#include "output/pump_steps.h"
#include "tensor/deferred.h"

/* Fewer bytes than this are cheaper to copy than to describe. */
enum { SHORT_BYTES = 256 };

void plan_clear(plan *out) {
    *out = (plan){.cx = out->cx, .literal = out->literal, .steps = out->steps};
    out->literal.size = out->steps.size = 0;
}

void plan_bytes(plan *out, const void *bytes, size_t size) {
    vector_add(out->cx, &out->literal, bytes, size);
}

void plan_fill(plan *out, uint8_t byte, size_t count) {
    uint8_t *room = vector_room(out->cx, &out->literal, count);
    if (room) {
        memset(room, byte, count);
        vector_keep(&out->literal, room + count);
    }
}

void plan_indent(plan *out, size_t levels, uint64_t lines) {
    enum { FREE_LEVELS = 8 };
    if (levels > FREE_LEVELS && !failed(out->cx) &&
        !charge_tensor(out->cx, saturating_mul(2 * (levels - FREE_LEVELS), lines))) {
        fault_add(out->cx, ". The indentation of deeply nested messages counts too");
    }
    plan_fill(out, ' ', 2 * levels);
}

void plan_number(plan *out, number_type type, const void *value, non_finite_style style) {
    uint8_t *room = vector_room(out->cx, &out->literal, NUMBER_TEXT_ROOM);
    if (room) {
        vector_keep(&out->literal, number_print(type, value, style, room));
    }
}

void plan_uint(plan *out, uint64_t value) {
    plan_number(out, NUMBER_UINT64, &value, NON_FINITE_BARE);
}

void plan_little_endian(plan *out, uint64_t value, size_t size) {
    plan_bytes(out, &value, size);
}

void plan_varint(plan *out, uint64_t value) {
    uint8_t *room = vector_room(out->cx, &out->literal, VARINT_MAX_BYTES);
    if (room) {
        vector_keep(&out->literal, varint_put(room, value));
    }
}

static void add_step(plan *out, step *added, uint64_t bytes) {
    added->literal_end = out->literal.size;
    /* The other kinds are written as fast as their bytes could be copied. */
    added->is_divisible |=
        added->kind == STEP_LIST || added->kind == STEP_VARINTS || added->kind == STEP_ESCAPED;
    out->step_bytes = saturating_add(out->step_bytes, bytes);
    out->work = saturating_add(out->work, added->total);
    if (added->run.deferred) {
        size_t needed =
            deferred_window_bytes(added->run.deferred, added->run.count / added->run.parts);
        out->window_bytes = (size_t)greatest(out->window_bytes, needed);
    }
    vector_add(out->cx, &out->steps, added, sizeof *added);
}

void plan_span(plan *out, span bytes) {
    number_run run = run_of_bytes(bytes);
    plan_run(out, STEP_RAW, &run);
}

void plan_run(plan *out, step_kind kind, const number_run *run) {
    step added = {.kind = kind, .total = run_size(run), .run = *run};
    if (added.total >= SHORT_BYTES || run->stored < run->count || run->deferred) {
        out->is_open_ended |= kind == STEP_ESCAPED;
        add_step(out, &added, kind == STEP_BASE64 ? base64_text_size(added.total) : added.total);
        return;
    }
    span bytes = {(size_t)added.total, run->data};
    uint8_t *room = vector_room(out->cx, &out->literal, ESCAPE_MAX_BYTES * bytes.size);
    if (room) {
        vector_keep(&out->literal, encode_bytes(out->cx->job->cpu, kind, bytes, room));
    }
}

void plan_repeat(plan *out, span bytes, uint64_t times) {
    step added = {.kind = STEP_REPEAT,
                  .total = saturating_mul(bytes.size, times),
                  .run = run_of_bytes(bytes)};
    if (added.total) {
        add_step(out, &added, added.total);
    }
}

void plan_own_sized(plan *out, own_pump *writer, const void *data, uint64_t total, uint64_t size) {
    step added = {
        .kind = STEP_OWN, .total = total, .pump = writer, .data = data, .is_divisible = true};
    add_step(out, &added, size);
}

void plan_own(plan *out, own_pump *writer, const void *data, uint64_t total) {
    out->is_open_ended = true;
    plan_own_sized(out, writer, data, total, 0);
}

void plan_varints(plan *out, const number_run *run, uint64_t size) {
    add_step(out, &(step){.kind = STEP_VARINTS, .total = run->count, .run = *run}, size);
}

void plan_list(plan *out, const list_layout *layout, const number_run *run) {
    step added = {.kind = STEP_LIST, .total = 1, .run = *run, .list = *layout};
    for (size_t i = 0; i < layout->nesting.rank; i++) {
        added.total *= (uint64_t)layout->nesting.dims[i];
    }
    out->is_open_ended = true;
    out->longest_gap = (size_t)greatest(out->longest_gap, list_longest_gap(layout));
    add_step(out, &added, 0);
}
