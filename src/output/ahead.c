/* Two rounds of stretches take turns: one is being written while the other is handed out. The
 * length of text is known only afterwards, so a stretch is sized by the last round's, and the pump
 * writes whatever did not fit. */
#include "output/ahead.h"

#include "base/blocks.h"
#include "output/pump_steps.h"

enum { STRETCHES = 16, LEAST_ROOM = 32 * 1024, MOST_ROOM = 128 * 1024 };
enum { LONG_STEP = 128 * 1024 }; /* values */
enum { FIRST_GUESS = 24 };       /* bytes a value */

typedef struct stretch {
    uint8_t *memory; /* scratch, gaps, and then the text */
    span text;
    uint64_t done;
    uint64_t text_done;
} stretch;

typedef struct stretch_round {
    const ahead *owner;
    const step *step;
    uint64_t from, each; /* values: where the first stretch starts, and how many one has */
    size_t count;        /* 0 if the round is not in use */
    stretch stretches[STRETCHES];
} stretch_round;

struct ahead {
    block_batch batch;
    size_t gap_room, room, least_room;
    stretch_round *ready, *running;
    size_t taken; /* of `ready` */
    stretch_round rounds[2];
};

static bool is_long(const step *current, uint64_t done) {
    return current->is_divisible && current->total - done >= LONG_STEP;
}

ahead *ahead_new(const plan *source, size_t least_room) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < VECTOR_COUNT(source->steps, step); i++) {
        const step *each = VECTOR_ITEMS(source->steps, step) + i;
        bytes = greatest(bytes, is_long(each, 0) ? saturating_mul(each->total, 4) : 0);
    }
    size_t room = (size_t)greatest(LEAST_ROOM, least(bytes / STRETCHES / 2, MOST_ROOM));
    if (!blocks_may_share(source->cx) || bytes == 0 || least_room > room / 8) {
        return NULL;
    }
    size_t gap_room = 3 * source->longest_gap;
    size_t each_bytes = RUN_SCRATCH + gap_room + room;
    ahead *work = arena_take(&source->cx->memory, sizeof *work + each_bytes * STRETCHES * 2);
    if (!work) {
        return NULL;
    }
    *work = (ahead){{source->cx, NULL, NULL},   gap_room, room, least_room, .ready = work->rounds,
                    .running = work->rounds + 1};
    uint8_t *memory = (uint8_t *)(work + 1);
    for (stretch_round *round = work->rounds; round < work->rounds + 2; round++) {
        round->owner = work;
        for (size_t i = 0; i < STRETCHES; i++, memory += each_bytes) {
            round->stretches[i].memory = memory;
        }
    }
    return work;
}

/* Also where the stretch before it stops. */
static uint64_t start_of(const stretch_round *round, size_t index) {
    return least(round->from + index * round->each, round->step->total);
}

static void write_stretch(void *data, size_t index) {
    stretch_round *round = data;
    const ahead *work = round->owner;
    stretch *own = &round->stretches[index];
    step_state state = {.done = start_of(round, index),
                        .stop = start_of(round, index + 1),
                        .scratch = own->memory,
                        .gaps = own->memory + RUN_SCRATCH};
    uint8_t *start = state.gaps + work->gap_room;
    uint8_t *out = start;
    for (size_t room = work->room; state.done < state.stop && room >= work->least_room;) {
        out = pump_step(work->batch.cx->job->cpu, round->step, &state, out, room);
        room = work->room - (size_t)(out - start);
    }
    *own = (stretch){own->memory, span_between(start, out), state.done, state.text_done};
}

static bool start_round(ahead *work, const step *current, uint64_t from, uint64_t each) {
    stretch_round *round = work->running;
    round->step = current;
    round->from = from;
    round->each = each;
    size_t count = (size_t)least((current->total - from + each - 1) / each, STRETCHES);
    work->batch.work = write_stretch;
    work->batch.data = round;
    round->count = blocks_start(&work->batch, count) ? count : 0;
    return round->count > 0;
}

/* Values that fill most of a stretch, if they are as long as the longest of this round. */
static uint64_t size_stretches(const ahead *work, const stretch_round *round) {
    uint64_t each = UINT64_MAX;
    for (size_t i = 0; i < round->count; i++) {
        const stretch *written = &round->stretches[i];
        uint64_t values = written->done - start_of(round, i);
        each = least(each, values * (work->room - work->least_room) * 7 / 8 /
                               greatest(written->text.size, 1));
    }
    return greatest(each, 1);
}

/* Makes the running round the ready one, and starts the one after it. False after a cancel. */
static bool turn_rounds(ahead *work) {
    stretch_round *round = work->running;
    work->running = work->ready;
    work->ready = round;
    work->running->count = work->taken = 0;
    if (!blocks_finish(&work->batch)) {
        round->count = 0;
        return false;
    }
    start_round(work, round->step, start_of(round, round->count), size_stretches(work, round));
    return true;
}

span ahead_take(ahead *work, const step *current, step_state *state) {
    state->stop = current->total;
    if (work->taken == work->ready->count) {
        bool is_running = work->running->count > 0 ||
                          (is_long(current, state->done) && state->text_done == 0 &&
                           start_round(work, current, state->done, work->room / FIRST_GUESS));
        if (!is_running || !turn_rounds(work)) {
            return (span){0};
        }
    }
    state->stop = start_of(work->ready, work->taken);
    if (state->done < state->stop) {
        return (span){0};
    }
    const stretch *next = &work->ready->stretches[work->taken++];
    *state = (step_state){.done = next->done,
                          .text_done = next->text_done,
                          .gaps = state->gaps,
                          .scratch = state->scratch};
    return next->text;
}

void ahead_stop(ahead *work) {
    if (work->running->count) {
        blocks_finish(&work->batch);
    }
    work->ready->count = work->running->count = work->taken = 0;
}
