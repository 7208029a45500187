/* Works out deferred values, a window at a time, on the job's threads. */
#include "tensor/deferred.h"

#include "base/blocks.h"
#include "number/cast_many.h"

/* A window is shared among threads in blocks. One that is gathered along strides may be larger. */
enum { WINDOW_BLOCKS = 8, BLOCK_BYTES = 256 * 1024, MOST_WINDOW_BYTES = 64 * 1024 * 1024 };
enum { BLOCK_GRAIN = RUN_GRAIN * 16 }; /* elements: whole blocks of the cast's loops, too */

static view view_of(const deferred *values) {
    view whole = {.first = values->first};
    for (size_t i = 0; i < values->dims.rank; i++) {
        view_add_axis(&whole, values->dims.dims[i], values->strides[i]);
    }
    return view_simplified(&whole);
}

/* It is fast only with a constant `word`. */
static inline void swap_words(size_t word, const uint8_t *from, size_t bytes, uint8_t *out) {
    for (size_t at = 0; at < bytes; at += word) {
        store_uint(out + at, word,
                   __builtin_bswap64(load_uint(from + at, word)) >> (64 - 8 * word));
    }
}

/* `out` may be `from`. */
static void swap_elements(const dtype *type, const uint8_t *from, size_t count, uint8_t *out) {
    size_t word = dtype_size(type) / dtype_parts(type);
    if (word == 2) {
        swap_words(2, from, count * dtype_size(type), out);
    } else if (word == 4) {
        swap_words(4, from, count * dtype_size(type), out);
    } else {
        swap_words(8, from, count * dtype_size(type), out);
    }
}

void deferred_peek(const deferred *values, uint64_t index, uint8_t out[16]) {
    size_t width = tensor_element_size(values->from);
    if (values->encoding) {
        encoding_decode(values->encoding, values->data, (uint64_t)values->first + index, 1, out);
    } else if (values->strides) {
        view simple = view_of(values);
        view_copy(&simple, (view_share){0, 1}, values->data, width, index, 1, out);
    } else {
        memcpy(out, values->data + ((uint64_t)values->first + index) * width, width);
    }
    if (values->is_big_endian) {
        swap_elements(values->from, out, 1, out);
    }
}

/* Whether the elements are made anew, and not only fetched. */
static bool casts(const deferred *values) {
    return values->from != values->to || values->arithmetic;
}

/* For each element, between gathering and casting. */
static size_t room_width(const deferred *values) {
    return (values->encoding || values->strides || values->is_big_endian) && casts(values)
               ? tensor_element_size(values->from)
               : 0;
}

/* The elements of enough rows of a transpose to use up each cache line that is fetched: a multiple
 * of RUN_GRAIN. */
static uint64_t whole_rows(view_rows rows, size_t width) {
    uint64_t enough = width == 1 ? 2 * RUN_GRAIN : RUN_GRAIN;
    uint64_t count = rows.count;
    while (count < enough && count * (rows.length % RUN_GRAIN) % RUN_GRAIN) {
        count += rows.count;
    }
    return saturating_mul(least(count, enough), rows.length);
}

size_t deferred_window(const deferred *values) {
    size_t from_width = tensor_element_size(values->from);
    size_t to_width = tensor_element_size(values->to);
    size_t block = BLOCK_BYTES / (size_t)greatest(from_width, to_width);
    size_t usual = WINDOW_BLOCKS * (block - block % BLOCK_GRAIN);
    if (!values->strides) {
        return usual;
    }
    view simple = view_of(values);
    view_rows rows = view_rows_of(&simple);
    size_t most = MOST_WINDOW_BYTES / (to_width + room_width(values));
    if (rows.length > most / 2) {
        return usual; /* no window would reach a neighbour */
    }
    uint64_t wanted = whole_rows(rows, from_width);
    return wanted < most ? (size_t)greatest(usual - usual % wanted, wanted)
                         : most - most % RUN_GRAIN;
}

size_t deferred_window_bytes(const deferred *values, uint64_t count) {
    return (size_t)least(count, deferred_window(values)) *
           (tensor_element_size(values->to) + room_width(values));
}

typedef struct window {
    cpu_level cpu;
    const deferred *values;
    uint64_t start;
    size_t count;
    uint8_t *out; /* NULL where only the outcome is wanted */
    uint8_t *room;
    cast_outcome outcomes[WINDOW_BLOCKS]; /* their indexes count from the block's start */
} window;

static size_t find_first_loss(const deferred *values, const uint8_t *numbers, size_t count) {
    size_t width = number_traits_of(values->from->number)->size;
    number_status status = NUMBER_OK;
    size_t index = 0;
    /* The last is left over if no other is lost, as when the file has changed since. */
    for (uint64_t unused = 0; index + 1 < count; index++) {
        number_cast(values->from->number, numbers + index * width, 1, values->to->number, &unused,
                    &status);
        if (status != NUMBER_OK) {
            break;
        }
    }
    return index;
}

typedef struct gathering {
    const window *w;
    view simple;
    size_t width, shares;
} gathering;

static void gather_share(void *data, size_t index) {
    const gathering *g = data;
    const window *w = g->w;
    view_copy(&g->simple, (view_share){index, g->shares}, w->values->data, g->width, w->start,
              w->count, room_width(w->values) ? w->room : w->out);
}

/* Gathers the window's elements along their strides. */
static bool gather(context *cx, const window *w) {
    size_t width = tensor_element_size(w->values->from);
    gathering g = {w, view_of(w->values), width,
                   (w->count * width + BLOCK_BYTES - 1) / BLOCK_BYTES};
    bool is_gathered = blocks_run(cx, gather_share, &g, g.shares);
    /* Pages that every window comes back to are only done with after the last. */
    uint64_t end = w->start + w->count;
    if (!view_goes_back(&g.simple)) {
        input_passed(cx, w->count * width);
    } else if (end == view_count(&g.simple)) {
        input_passed(cx, end * width);
    }
    return is_gathered;
}

static size_t block_elements(const window *w) {
    size_t least_block = BLOCK_BYTES / (size_t)greatest(tensor_element_size(w->values->from),
                                                        tensor_element_size(w->values->to));
    size_t each = (size_t)greatest((w->count + WINDOW_BLOCKS - 1) / WINDOW_BLOCKS,
                                   least_block - least_block % BLOCK_GRAIN);
    return (each + BLOCK_GRAIN - 1) / BLOCK_GRAIN * BLOCK_GRAIN;
}

/* Returns so many elements as they are before the cast, which may be in `room`. What lies along
 * strides is there by now. */
static const uint8_t *fetch(const deferred *values, uint64_t first, size_t count, uint8_t *room) {
    if (values->encoding) {
        encoding_decode(values->encoding, values->data, first, count, room);
        return room;
    }
    const uint8_t *from =
        values->strides ? room : values->data + first * tensor_element_size(values->from);
    if (values->is_big_endian) {
        swap_elements(values->from, from, count, room);
        return room;
    }
    return from;
}

static void make_block(void *data, size_t index) {
    window *w = data;
    const deferred *values = w->values;
    size_t offset = index * block_elements(w);
    size_t count = (size_t)least(block_elements(w), w->count - offset);
    uint64_t first = (uint64_t)values->first + w->start + offset;
    size_t at = offset * tensor_element_size(values->to);
    if ((values->encoding || values->is_big_endian) && !casts(values)) {
        fetch(values, first, count, w->out + at);
        return;
    }
    const uint8_t *from = fetch(values, first, count, w->room + offset * room_width(values));
    uint8_t *out = w->out ? w->out + at : NULL;
    cast_outcome *outcome = &w->outcomes[index];
    if (values->arithmetic) {
        outcome->index =
            arithmetic_cast(w->cpu, values->arithmetic, w->start + offset, values->from->number,
                            from, count, values->to->number, out, &outcome->status);
        return;
    }
    outcome->index =
        number_cast_many(w->cpu, values->from->number, from, count * dtype_parts(values->from),
                         values->to->number, out, &outcome->status);
    /* Only an integer's loss may be an error, whose place is then wanted. */
    if (outcome->status != NUMBER_OK && dtype_is_integer(values->from)) {
        outcome->first_loss = find_first_loss(values, from, count);
    }
}

static bool make_blocks(context *cx, window *w, cast_outcome *outcome) {
    size_t each = block_elements(w);
    size_t blocks = (w->count + each - 1) / each;
    if (!blocks_run(cx, make_block, w, blocks)) {
        return false;
    }
    for (size_t i = 0; i < blocks && outcome->status <= NUMBER_LOST; i++) {
        uint64_t start = (w->start + i * each) * dtype_parts(w->values->from);
        if (w->outcomes[i].status != NUMBER_OK) {
            outcome->first_loss =
                outcome->status ? outcome->first_loss : start + w->outcomes[i].first_loss;
            outcome->status = w->outcomes[i].status;
            outcome->index = start + w->outcomes[i].index;
        }
    }
    return true;
}

static bool make_window(context *cx, window *w, cast_outcome *outcome) {
    const deferred *values = w->values;
    if (values->strides) {
        bool is_only_gathered = !casts(values) && !values->is_big_endian;
        return gather(cx, w) && (is_only_gathered || make_blocks(cx, w, outcome));
    }
    bool is_made = make_blocks(cx, w, outcome);
    input_passed(cx, w->count * tensor_element_size(values->from));
    return is_made;
}

bool deferred_make_window(context *cx, const deferred *values, uint64_t start, size_t count,
                          uint8_t *memory) {
    window w = {cx->job->cpu, values, start, count, .out = memory};
    w.room = memory + count * tensor_element_size(values->to);
    return make_window(cx, &w, &(cast_outcome){0});
}

static bool make_in_order(context *cx, const deferred *values, uint64_t count, uint8_t *out,
                          cast_outcome *outcome) {
    size_t most = (size_t)least(count, deferred_window(values));
    size_t width = tensor_element_size(values->to);
    size_t bytes = most * room_width(values);
    uint8_t *memory = allocate(cx, bytes, 1);
    for (uint64_t done = 0; done < count && outcome->status <= NUMBER_LOST && !failed(cx);
         done += most) {
        window w = {cx->job->cpu, values, done, (size_t)least(most, count - done), .room = memory};
        w.out = out ? out + done * width : NULL;
        make_window(cx, &w, outcome);
        progress_note(cx, done + w.count, count);
    }
    arena_release(&cx->memory, memory, bytes);
    return !failed(cx);
}

/* The order matters to a check only where it has a place to report. */
static bool check_in_any_order(context *cx, const deferred *values, uint64_t count,
                               cast_outcome *outcome) {
    view simple = view_of(values);
    view sorted = view_in_memory_order(&simple);
    deferred quick = *values;
    quick.dims = (shape){.rank = sorted.rank, .dims = sorted.dims};
    quick.strides = view_is_a_run(&sorted) ? NULL : sorted.strides;
    cast_outcome found = {0};
    if (!make_in_order(cx, &quick, count, NULL, &found)) {
        return false;
    }
    if (found.status > (dtype_is_integer(values->from) ? NUMBER_OK : NUMBER_LOST)) {
        return make_in_order(cx, values, count, NULL, outcome);
    }
    outcome->status = found.status;
    return true;
}

bool deferred_make_all(context *cx, const deferred *values, uint64_t count, uint8_t *out,
                       cast_outcome *outcome) {
    if (!out && !casts(values)) {
        return may_go_on(cx);
    }
    bool do_places_matter = values->arithmetic && arithmetic_length(values->arithmetic) > 1;
    return !out && values->strides && !do_places_matter
               ? check_in_any_order(cx, values, count, outcome)
               : make_in_order(cx, values, count, out, outcome);
}
