#include "output/pump.h"

#include "output/ahead.h"
#include "output/pump_steps.h"

enum { WORTH_BORROWING = 64 * 1024, MOST_BORROWED = 64 * 1024 * 1024 };
enum { PIECE = 1024 * 1024 }; /* between two looks for a cancel */

void pump_rewind(pump *flow) {
    if (flow->ahead) {
        ahead_stop(flow->ahead);
    }
    flow->literal_done = flow->steps_done = flow->quad_left = 0;
    flow->work_done = 0;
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
                                  RUN_SCRATCH + flow->least_room + 3 * source->longest_gap);
    if (!memory) {
        return false;
    }
    flow->state.scratch = memory;
    flow->stage = memory + RUN_SCRATCH;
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

static void finish_step_if_done(pump *flow, const step *current) {
    if (flow->state.done == current->total) {
        flow->steps_done++;
        flow->work_done += current->total;
        flow->state = (step_state){.gaps = flow->state.gaps, .scratch = flow->state.scratch};
    }
}

static uint8_t *run_step(pump *flow, const step *current, uint8_t *out, size_t room) {
    uint8_t *end = pump_step(flow->plan->cx->cpu, current, &flow->state, out, room);
    finish_step_if_done(flow, current);
    return end;
}

/* Stages text that the threads have written. If there is none, says how far run_step may go. */
static bool stage_from_ahead(pump *flow, const step *current) {
    flow->state.stop = current->total;
    if (flow->ahead) {
        flow->staged = ahead_take(flow->ahead, current, &flow->state);
        finish_step_if_done(flow, current);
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
        } else if (!next) {
            break;
        } else if (stage_from_ahead(flow, next)) {
            continue;
        } else if (room >= flow->least_room) {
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
            out = base64_encode(flow->plan->cx->cpu, bytes, out);
        } else {
            base64_encode(flow->plan->cx->cpu, bytes, flow->quad);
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
    if (bytes.size || !next || next->kind != STEP_RAW) {
        return (span){0};
    }
    uint64_t stored = next->run.stored * run_width(&next->run);
    if (stored < flow->state.done + WORTH_BORROWING) {
        return (span){0};
    }
    bytes = (span){(size_t)least(stored - flow->state.done, MOST_BORROWED),
                   next->run.data + flow->state.done};
    flow->state.done += bytes.size;
    finish_step_if_done(flow, next);
    return bytes;
}

span pump_take(pump *flow) {
    const step *next = next_step(flow);
    if (!flow->ahead || flow->plan->in_base64) {
        return (span){0};
    }
    if (!flow->staged.size && next && !next_literal(flow).size) {
        stage_from_ahead(flow, next);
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
