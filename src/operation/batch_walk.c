#include "operation/batch_walk.h"

#include "base/attempt.h"
#include "read/list.h"
#include "read/selector.h"
#include "read/stacked.h"
#include "tensor/ragged.h"

enum {
    LEAST_BATCH_BYTES = 64 * 1024,
    MOST_BATCH_BYTES = 1024 * 1024, /* its values stay in the processor's cache */
    /* A batch is this part of max_tensor. A byte may become 8 as a value, and more as text. */
    BATCH_SHARE = 128,
    LEAST_BATCHES = 16,       /* fewer are not worth a second pass */
    TENSORS_PER_BATCH = 1024, /* past these a batch grows, since each has a cost of its own */
    VALUE_BYTES = 8,
    MOST_HELD_BYTES = 256 * 1024 * 1024
};

/* The tensors that the reader has: under `stack`, the columns. */
static const opened *walked(const workspace *work) {
    return work->read.columns ? work->read.columns : &work->read;
}

/* What a row takes even if it has no values: a length in each column, and as text the names. */
static uint64_t empty_row_bytes(const document *doc, purpose aim) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < document_count(doc); i++) {
        bytes += VALUE_BYTES + (aim.to ? document_tensor(doc, i)->name.size : 0);
    }
    return bytes;
}

/* What is known of a tensor before its values are. */
typedef struct column_outline {
    const dtype *type; /* NULL if it cannot be read */
    uint64_t count, length;
} column_outline;

static column_outline outline_of(context *scratch, tensor t) {
    attempt before;
    attempt_start(scratch, &before);
    bool is_loaded = t.load(scratch, &t, &(tensor_hints){.check = true, .wanted = LOAD_SHAPE});
    attempt_drop(&before);
    column_outline found = {0};
    if (is_loaded) {
        found = (column_outline){t.dtype, t.count, (uint64_t)t.shape.dims[0]};
    }
    scratch_clear(scratch);
    return found;
}

static void start_track(const batch_walk *walk, size_t index) {
    column_outline found = outline_of(walk->scratch, *document_tensor(&walk->o->doc, index));
    walk->tracks[index] = (batch_track){.is_unreadable = !found.type,
                                        .part = {walk->o->cx, .has_values = found.count > 0},
                                        .stored_length = found.length};
}

/* Whether the tensors can be loaded in batches, and should be. */
static bool suits_batches(context *scratch, const opened *o, purpose aim, uint64_t least_bytes) {
    const row_batches *offer = o->doc.batches;
    uint64_t numbers = 0; /* the least that max_tensor would count */
    uint64_t bytes = 0;   /* roughly what the whole tensors would take */
    for (size_t i = 0; i < document_count(&o->doc); i++) {
        if (offer->has_rows && !offer->has_rows(document_tensor(&o->doc, i))) {
            return false;
        }
        column_outline found = outline_of(scratch, *document_tensor(&o->doc, i));
        if (!found.type) {
            continue;
        }
        if (!opened_loads_in_batches(o, i, found.type)) {
            return false;
        }
        size_t size = dtype_size(found.type);
        numbers = saturating_add(numbers, found.count * size);
        bytes = saturating_add(bytes, size ? found.count * VALUE_BYTES
                                           : found.count * sizeof(span) + offer->bytes);
    }
    bytes = saturating_add(bytes, saturating_mul(offer->rows, empty_row_bytes(&o->doc, aim)));
    /* Values out of all proportion to the input are refused at once if they are loaded whole. */
    return bytes > least_bytes && !failed(o->cx) &&
           numbers <= saturating_add(linear_allowance(o->cx), o->cx->job->max_tensor);
}

/* Up to this weight, tensors are loaded whole. That saves inspect a third of its time, so it holds
 * what is well within max_tensor and in proportion to the input. A writer would hold its text too.
 */
static uint64_t most_whole_bytes(const workspace *work, purpose aim, uint64_t batch_bytes) {
    uint64_t at_ease = least(least(work->state.max_tensor / VALUE_BYTES, MOST_HELD_BYTES),
                             walked(work)->doc.batches->bytes * VALUE_BYTES);
    return greatest(LEAST_BATCHES * batch_bytes, aim.to || work->batch_bytes ? 0 : at_ease);
}

static uint64_t batch_bytes_of(const workspace *work) {
    return work->batch_bytes
               ? work->batch_bytes
               : greatest(LEAST_BATCH_BYTES,
                          least(work->state.max_tensor / BATCH_SHARE, MOST_BATCH_BYTES));
}

static batch_limit limit_of(const workspace *work, purpose aim) {
    const document *doc = &walked(work)->doc;
    uint64_t bytes = batch_bytes_of(work);
    uint64_t grown = greatest(bytes, bytes * document_count(doc) / TENSORS_PER_BATCH);
    return (batch_limit){grown / greatest(empty_row_bytes(doc, aim), 1) + 1, grown};
}

/* Lets a reader of text find its dtypes and shapes. False if whole columns are better. */
static bool settle(workspace *work, purpose aim) {
    context *cx = &work->cx;
    const opened *o = walked(work);
    row_batches *offer = o->doc.batches;
    size_t count = document_count(&o->doc);
    if (offer->prefers_whole && !work->batch_bytes) {
        return false;
    }
    tensor_hints *hints = allocate(cx, count, sizeof *hints);
    for (size_t i = 0; hints && i < count; i++) {
        /* Only loading tells which tensors an `unpack` is for, and so which hints are theirs. */
        if (opened_may_have(o, i, OPTION_UNPACK) ||
            !opened_loads_in_batches(o, i, dtype_of(DTYPE_FLOAT32))) {
            return false;
        }
        hints[i] = opened_hints(o, i, aim);
    }
    return hints &&
           offer->settle(cx, offer, limit_of(work, aim), document_tensor(&o->doc, 0), hints, count);
}

static batch_walk *start_columns(workspace *work, purpose aim) {
    context *cx = &work->cx;
    const opened *o = walked(work);
    const row_batches *offer = o->doc.batches;
    size_t count = document_count(&o->doc);
    if (!offer || offer->rows == 0 || count == 0) {
        return NULL;
    }
    uint64_t bytes = batch_bytes_of(work);
    uint64_t row_bytes = empty_row_bytes(&o->doc, aim);
    if (saturating_add(offer->bytes * VALUE_BYTES, saturating_mul(offer->rows, row_bytes)) <=
        LEAST_BATCHES * bytes) { /* too small to be worth a closer look */
        return NULL;
    }
    context *scratch = scratch_new(cx);
    if (offer->settle ? !settle(work, aim) || !suits_batches(scratch, o, aim, 0)
                      : !suits_batches(scratch, o, aim, most_whole_bytes(work, aim, bytes))) {
        return NULL;
    }
    batch_walk *walk = allocate(cx, 1, sizeof *walk);
    batch_track *tracks = allocate(cx, count, sizeof *tracks);
    if (!walk || !tracks) {
        return NULL;
    }
    *walk = (batch_walk){o,
                         aim,
                         tracks,
                         scratch,
                         .limit = limit_of(work, aim),
                         .start = visit_start(scratch),
                         .held = visit_start(scratch),
                         .is_first_pass = true};
    for (size_t i = 0; i < count; i++) {
        start_track(walk, i);
    }
    return failed(cx) ? NULL : walk;
}

batch_walk *batch_walk_start(workspace *work, purpose aim) {
    context *cx = &work->cx;
    if (!work->read.columns) {
        return start_columns(work, aim);
    }
    purpose of_columns = {.decimals = aim.to && aim.to->lacks_dtypes ? DTYPE_FLOAT64 : 0};
    batch_walk *columns = start_columns(work, of_columns);
    for (size_t i = 0; columns && i < document_count(&columns->o->doc); i++) {
        tensor listed = *document_tensor(&columns->o->doc, i);
        if (columns->tracks[i].is_unreadable) {
            opened_load(columns->o, i, of_columns, &listed); /* for its error */
            return NULL;
        }
    }
    batch_walk *walk = columns ? allocate(cx, 1, sizeof *walk) : NULL;
    batch_track *track = walk ? allocate_zeroed(cx, 1, sizeof *track) : NULL;
    if (!track) {
        return NULL;
    }
    *walk = (batch_walk){&work->read,          aim, track, columns->scratch, .columns = columns,
                         .is_first_pass = true};
    return walk;
}

/* The `load` of a tensor that its reader has filled in. */
static bool load_taken(context *cx, tensor *t, const tensor_hints *hints) {
    (void)cx;
    /* As the whole tensor would: one that is parsed from text always has its values. */
    t->lacks_values = hints->wanted == LOAD_SHAPE && !t->lacks_dtype;
    return true;
}

/* Messages point into the batch's memory, and lists of empty lists are text with no values to
 * bound it. */
static bool needs_whole(const tensor *t) {
    bool is_hollow = false;
    for (size_t i = 1; i < t->shape.rank; i++) {
        is_hollow |= t->shape.dims[i] == 0;
    }
    return dtype_holds_messages(t->dtype) || (is_hollow && t->shape.rank > 2);
}

static bool add_to_whole(batch_walk *walk, batch_track *track, const tensor *t) {
    context *cx = walk->o->cx;
    tensor *whole = &track->whole;
    if (!track->dims) {
        if (!(track->dims = allocate(cx, t->shape.rank, sizeof *track->dims))) {
            return false;
        }
        *whole = *t;
        whole->shape.dims = memcpy(track->dims, t->shape.dims, t->shape.rank * sizeof *track->dims);
        whole->data = NULL;
        whole->count = whole->stored = whole->first_row = 0;
        if (t->row_lengths) {
            whole->row_lengths =
                &walk->tracks[t->row_lengths - document_tensor(&walk->batch, 0)].whole;
        }
        walk->needs_whole |= needs_whole(t);
    }
    track->dims[0] = (int64_t)track->kept_before;
    whole->count += t->count;
    return true;
}

/* `o` has the batch as its document, and `taken` are its tensors as the reader gave them. */
static bool load_part(batch_walk *walk, const opened *o, const tensor *taken, size_t index,
                      uint64_t first_row) {
    batch_track *track = &walk->tracks[index];
    batch_part *part = &track->part;
    const ragged_column *column = o->chosen[index].column;
    part->axis_length = column ? o->doc.batches->rows : track->stored_length;
    part->axis_start = column ? first_row : track->stored_before;
    part->kept_before = track->kept_before;
    part->lengths = column ? &taken[column->lengths] : NULL;

    tensor *t = document_edit(&walk->batch, index);
    *t = taken[index];
    t->load = load_taken;
    t->first_row = track->stored_before;
    track->stored_before += (uint64_t)t->shape.dims[0];
    purpose aim = walk->aim;
    aim.part = part;
    if (!opened_load(o, index, aim, t)) {
        return false;
    }
    track->kept_before += (uint64_t)t->shape.dims[0];
    return !walk->is_first_pass || part->is_blank || add_to_whole(walk, track, t);
}

static bool load_batch(batch_walk *walk) {
    opened o = opened_in(walk->o, walk->scratch);
    context *cx = o.cx;
    STILL_PROGRESS_SCOPE(cx);
    size_t count = document_count(&o.doc);
    tensor *taken = allocate(cx, 2 * count, sizeof *taken);
    if (!taken) {
        return false;
    }
    memcpy(taken, o.doc.tensors.data, o.doc.tensors.size);
    o.doc.tensors.data = (uint8_t *)(taken + count);
    walk->batch = o.doc;
    uint64_t first_row = walk->at.row;
    if (!o.doc.batches->take(cx, o.doc.batches, walk->limit, &walk->at, taken, count)) {
        return opened_explain(walk->o);
    }
    for (size_t i = 0; i < count; i++) {
        if (!walk->tracks[i].is_unreadable && !load_part(walk, &o, taken, i, first_row)) {
            return false;
        }
    }
    return true;
}

/* Columns that are sliced differently may have one length in all, but not in each batch. */
static bool can_stack_batch(const batch_walk *columns) {
    bool can = true;
    for (size_t i = 0; i < document_count(&columns->batch); i++) {
        const tensor *t = document_tensor(&columns->batch, i);
        can &= !columns->tracks[i].part.is_blank &&
               tensor_row_count(t) == tensor_row_count(document_tensor(&columns->batch, 0));
    }
    return can;
}

static bool stack_batch(batch_walk *walk) {
    batch_walk *columns = walk->columns;
    batch_track *track = walk->tracks;
    context *cx = walk->scratch;
    bool is_loaded = batch_walk_next(columns);
    walk->at = columns->at;
    walk->needs_whole = columns->needs_whole || (is_loaded && !can_stack_batch(columns));
    STILL_PROGRESS_SCOPE(cx);
    tensor *t = is_loaded && !walk->needs_whole ? allocate(cx, 1, sizeof *t) : NULL;
    if (!t) {
        return false;
    }
    *t = *document_tensor(&walk->o->doc, 0);
    t->load = load_taken;
    t->first_row = track->kept_before;
    walk->batch = walk->o->doc;
    walk->batch.tensors.data = (uint8_t *)t;
    cx->job->tensor_bytes = columns->held.tensor_bytes; /* the values count only as the stack */
    opened of_columns = opened_in(columns->o, cx);
    opened of_stack = opened_in(walk->o, cx);
    if (!stack_loaded(&of_columns, document_edit(&columns->batch, 0), LOAD_ALL, t) ||
        !opened_load(&of_stack, 0, walk->aim, t)) {
        return false;
    }
    track->kept_before += (uint64_t)t->shape.dims[0];
    return !walk->is_first_pass || add_to_whole(walk, track, t);
}

bool batch_walk_next(batch_walk *walk) {
    const opened *o = walk->o;
    if (walk->columns) {
        return !walk->needs_whole && stack_batch(walk);
    }
    visit_release(&walk->held);
    return walk->at.row < o->doc.batches->rows && !failed(o->cx) && !walk->needs_whole &&
           load_batch(walk) && !failed(o->cx);
}

void batch_walk_rewind(batch_walk *walk) {
    context *cx = walk->o->cx;
    if (walk->columns) {
        batch_walk_rewind(walk->columns);
    } else {
        visit_release(&walk->held);
        walk->held = walk->start; /* the same values count only once */
        cx->job->tensor_bytes = walk->start.tensor_bytes;
        cx->job->borrowed_bytes = walk->start.borrowed_bytes;
    }
    walk->at = (batch_cursor){0};
    walk->is_first_pass = false;
    for (size_t i = 0; i < document_count(&walk->o->doc); i++) {
        walk->tracks[i].stored_before = walk->tracks[i].kept_before = 0;
    }
}

void batch_walk_note_progress(const batch_walk *walk) {
    progress_note(walk->o->cx, walk->at.row, walk->o->doc.batches->rows);
}
