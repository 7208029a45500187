#include "output/pump.h"

#include "output/ahead.h"
#include "output/pump_steps.h"
#include "tensor/deferred.h"

enum { WORTH_BORROWING = 64 * 1024, MOST_BORROWED = 64 * 1024 * 1024 };
enum { PIECE = 1024 * 1024 }; /* between two looks for a cancel */

void pump_rewind(pump *flow) {
    if (flow->ahead) {
        ahead_stop(flow->ahead);
    }
    flow->literal_done = flow->steps_done = flow->quad_left = 0;
    flow->work_done = flow->part.total = 0;
    flow->staged = (span){0};
    flow->state = (step_state){.gaps = flow->state.gaps, .scratch = flow->state.scratch};
}

bool pump_start(pump *flow, const plan *source) {
    flow->plan = source;
    pump_rewind(flow);
    if (failed(source->cx) || source->steps.size == 0) {
        return !failed(source->cx);
    }
    /* Enough for a list's opening, some values and its closing. */
    flow->least_room = 1024 + 4 * source->longest_gap;
    uint8_t *memory = vector_room(source->cx, &flow->memory,
                                  source->window_bytes + RUN_SCRATCH + flow->least_room +
                                      3 * source->longest_gap);
    if (!memory) {
        return false;
    }
    flow->window = memory;
    flow->state.scratch = memory + source->window_bytes;
    flow->stage = flow->state.scratch + RUN_SCRATCH;
    flow->state.gaps = flow->stage + flow->least_room;
    return true;
}

bool pump_go_ahead(pump *flow) {
    if (!flow->ahead) {
        flow->ahead = ahead_new(flow->plan, flow->least_room);
    }
    return flow->ahead != NULL;
}

static const step *next_step(const pump *flow) {
    const vector *steps = &flow->plan->steps;
    return flow->steps_done < VECTOR_COUNT(*steps, step)
               ? VECTOR_ITEMS(*steps, step) + flow->steps_done
               : NULL;
}

/* The literal bytes that come before the next step. */
static span next_literal(const pump *flow) {
    const step *next = next_step(flow);
    size_t size = (next ? next->literal_end : flow->plan->literal.size) - flow->literal_done;
    return (span){size, size ? flow->plan->literal.data + flow->literal_done : NULL};
}

/* The step to run. Deferred values are worked out a window at a time, and the step is run on each
 * window in turn. After a cancel, the window may be only partly made. */
static const step *ready_step(pump *flow, const step *next) {
    const number_run *run = &next->run;
    if (!run->deferred || flow->state.done < flow->part.total) {
        return run->deferred ? &flow->part : next;
    }
    uint64_t count = run->count / run->parts;
    uint64_t each = next->total / count; /* what an element adds to `done` */
    uint64_t start = flow->state.done / each;
    size_t size = (size_t)least(deferred_window(run->deferred), count - start);
    deferred_make_window(flow->plan->cx, run->deferred, start, size, flow->window);
    flow->part = *next;
    flow->part.total = (start + size) * each;
    flow->part.run = (number_run){
        run->type,         run->parts,        flow->window,
        size * run->parts, size * run->parts, .skipped = start * run->parts * run_width(run)};
    return &flow->part;
}

static void finish_step_if_done(pump *flow) {
    const step *current = next_step(flow);
    if (flow->state.done == current->total) {
        flow->steps_done++;
        flow->work_done += current->total;
        flow->part.total = 0;
        flow->state = (step_state){.gaps = flow->state.gaps, .scratch = flow->state.scratch};
    }
}

static uint8_t *run_step(pump *flow, const step *current, uint8_t *out, size_t room) {
    uint8_t *end = pump_step(flow->plan->cx->job->cpu, current, &flow->state, out, room);
    finish_step_if_done(flow);
    return end;
}

/* Stages bytes that are ready: a window that needs no more work, or text that the threads have
 * written. If there are none, says how far run_step may go. */
static bool stage_ready_bytes(pump *flow, const step *current) {
    flow->state.stop = current->total;
    if (current == &flow->part && current->kind == STEP_RAW) {
        flow->staged = (span){(size_t)(current->total - flow->state.done), flow->window};
        flow->state.done = current->total;
    } else if (flow->ahead) {
        flow->staged = ahead_take(flow->ahead, current, &flow->state);
    }
    if (flow->staged.size) {
        finish_step_if_done(flow);
    }
    return flow->staged.size > 0;
}

static size_t read_plain(pump *flow, uint8_t *buffer, size_t capacity) {
    size_t filled = 0;
    while (filled < capacity) {
        size_t room = capacity - filled;
        span ready = flow->staged.size ? flow->staged : next_literal(flow);
        const step *next = next_step(flow);
        if (ready.size) {
            size_t size = (size_t)least(ready.size, room);
            memcpy(buffer + filled, ready.data, size);
            filled += size;
            if (flow->staged.size) {
                flow->staged = (span){ready.size - size, ready.data + size};
            } else {
                flow->literal_done += size;
            }
            continue;
        }
        next = next ? ready_step(flow, next) : NULL;
        if (!next || !may_go_on(flow->plan->cx)) {
            break;
        }
        if (stage_ready_bytes(flow, next)) {
            continue;
        }
        if (room >= flow->least_room) {
            filled = (size_t)(run_step(flow, next, buffer + filled, room) - buffer);
        } else {
            flow->staged =
                span_between(flow->stage, run_step(flow, next, flow->stage, flow->least_room));
        }
    }
    return filled;
}

static size_t read_base64(pump *flow, uint8_t *buffer, size_t capacity) {
    uint8_t plain[3 * 8192];
    uint8_t *out = buffer;
    for (const uint8_t *end = buffer + capacity; out < end;) {
        if (flow->quad_left) {
            *out++ = flow->quad[sizeof flow->quad - flow->quad_left--];
            continue;
        }
        size_t fits = (size_t)least((size_t)(end - out) / 4 * 3, sizeof plain);
        span bytes = {read_plain(flow, plain, fits ? fits : 3), plain};
        if (bytes.size == 0) {
            break;
        }
        if (fits) {
            out = base64_encode(flow->plan->cx->job->cpu, bytes, out);
        } else {
            base64_encode(flow->plan->cx->job->cpu, bytes, flow->quad);
            flow->quad_left = sizeof flow->quad;
        }
    }
    return (size_t)(out - buffer);
}

size_t pump_read(pump *flow, uint8_t *buffer, size_t capacity) {
    size_t filled = 0;
    for (size_t size = PIECE; size == PIECE && may_go_on(flow->plan->cx); filled += size) {
        size = (flow->plan->in_base64 ? read_base64 : read_plain)(
            flow, buffer + filled, (size_t)least(capacity - filled, PIECE));
    }
    return filled;
}

span pump_borrow(pump *flow) {
    span bytes = next_literal(flow);
    const step *next = next_step(flow);
    if (flow->staged.size || flow->plan->in_base64) {
        return (span){0};
    }
    if (bytes.size >= WORTH_BORROWING) {
        flow->literal_done += bytes.size;
        return bytes;
    }
    if (bytes.size || !next || next->kind != STEP_RAW || next->run.deferred) {
        return (span){0};
    }
    uint64_t stored = next->run.stored * run_width(&next->run);
    if (stored < flow->state.done + WORTH_BORROWING) {
        return (span){0};
    }
    bytes = (span){(size_t)least(stored - flow->state.done, MOST_BORROWED),
                   next->run.data + flow->state.done};
    flow->state.done += bytes.size;
    finish_step_if_done(flow);
    return bytes;
}

span pump_take(pump *flow) {
    const step *next = next_step(flow);
    if (flow->plan->in_base64) {
        return (span){0};
    }
    if (!flow->staged.size && next && !next_literal(flow).size) {
        next = ready_step(flow, next);
        if (!may_go_on(flow->plan->cx)) {
            return (span){0};
        }
        stage_ready_bytes(flow, next);
    }
    span bytes = flow->staged;
    flow->staged = (span){0};
    return bytes;
}

bool pump_all(pump *flow, const plan *source, vector *bytes) {
    if (!pump_start(flow, source)) {
        return false;
    }
    for (uint64_t wanted = saturating_add(plan_size(source), 1);; wanted = 1024) {
        uint8_t *room = vector_room(source->cx, bytes, wanted);
        if (!room) {
            return false;
        }
        size_t capacity = bytes->capacity - bytes->size;
        size_t size = pump_read(flow, room, capacity);
        bytes->size += size;
        if (size < capacity) {
            return !failed(source->cx);
        }
    }
}

void pump_repeat(plan *out, const plan *part, uint64_t times) {
    vector bytes = part->steps.size ? (vector){0} : part->literal;
    if (part->steps.size == 0 || pump_all(&(pump){0}, part, &bytes)) {
        plan_repeat(out, vector_span(bytes), times);
    }
}
