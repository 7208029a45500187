#include "operation/write_batches.h"

#include "base/attempt.h"
#include "operation/batch_walk.h"
#include "tensor/ragged.h"

struct later_rows {
    batch_walk *walk;
    document whole; /* its tensors lack their values */
    writing w;
    plan batch; /* in scratch memory */
};

/* Tensors that are sliced differently may have as many rows in all, but not in each batch. */
static bool rows_line_up(const document *batch) {
    bool line_up = true;
    for (size_t i = 1; i < document_count(batch); i++) {
        line_up &= tensor_row_count(document_tensor(batch, i)) ==
                   tensor_row_count(document_tensor(batch, 0));
    }
    return line_up;
}

/* No header vouches for its columns, so a writer must see all their rows to check them. */
static bool is_lone_text(const document *batch) {
    return !batch->is_set && document_tensor(batch, 0)->dtype->kind == KIND_STRING;
}

static bool check_readable(const batch_walk *walk) {
    for (size_t i = 0; i < document_count(&walk->o->doc); i++) {
        tensor listed = *document_tensor(&walk->o->doc, i);
        if (walk->tracks[i].is_unreadable) {
            opened_load(walk->o, i, walk->aim, &listed); /* for its error */
            return false;
        }
    }
    return true;
}

static bool gather_wholes(later_rows *later) {
    const opened *o = later->walk->o;
    later->whole = o->doc;
    later->whole.tensors = (vector){0};
    for (size_t i = 0; i < document_count(&o->doc); i++) {
        vector_add(o->cx, &later->whole.tensors, &later->walk->tracks[i].whole, sizeof(tensor));
    }
    return !failed(o->cx);
}

static bool has_values(const document *doc) {
    bool has_some = false;
    for (size_t i = 0; i < document_count(doc); i++) {
        has_some |= document_tensor(doc, i)->count > 0;
    }
    return has_some;
}

bool check_in_batches(workspace *work, writing *w) {
    context *cx = w->cx;
    batch_walk *walk =
        w->format->writes_batches ? batch_walk_start(work, (purpose){.to = w->format}) : NULL;
    later_rows *later = walk && check_readable(walk) ? allocate(cx, 1, sizeof *later) : NULL;
    if (!later) {
        return false;
    }
    progress_stage(cx, 0.25F);
    while (batch_walk_next(walk)) {
        batch_walk_note_progress(walk);
        walk->needs_whole |=
            !rows_line_up(&walk->batch) || (w->format->check_rows && is_lone_text(&walk->batch));
        if (w->format->check_rows && !walk->needs_whole) {
            writing batch = *w;
            batch.doc = &walk->batch;
            w->format->check_rows(&batch);
        }
    }
    batch_walk_rewind(walk);
    *later = (later_rows){walk, .w = *w};
    if (failed(cx) || walk->needs_whole || !gather_wholes(later)) {
        return false;
    }
    w->doc = &later->whole;
    if (has_values(w->doc)) { /* otherwise the writer lacks nothing, and writes all of it now */
        w->request.part = WRITE_OPENING;
        w->out->is_open_ended = true;
        work->later = later;
    }
    later->w.request.part = WRITE_ROWS;
    later->w.cx = walk->scratch;
    later->w.doc = &walk->batch;
    later->w.out = &later->batch;
    return true;
}

static bool plan_next(later_rows *later) {
    batch_walk *walk = later->walk;
    context *cx = walk->scratch;
    do {
        if (!batch_walk_next(walk)) {
            return false;
        }
        batch_walk_note_progress(walk);
    } while (tensor_row_count(document_tensor(&walk->batch, 0)) == 0);
    STILL_PROGRESS_SCOPE(cx);
    size_t expected = later->batch.literal.size; /* which saves growing it step by step */
    later->batch = (plan){.cx = cx};
    return vector_room(cx, &later->batch.literal, expected + expected / 8) &&
           later->w.format->write(&later->w) && !failed(cx);
}

bool later_rows_next(later_rows *later, pump *flow, bool *has_failed) {
    context *cx = later->walk->o->cx;
    /* The warnings have been given, and the values have been held to max_tensor. */
    attempt before;
    attempt_start(cx, &before);
    uint64_t max_tensor = cx->job->max_tensor;
    cx->job->max_tensor = INT64_MAX;
    bool has_next = plan_next(later);
    if (!has_next) {
        later->batch = (plan){0};
    }
    later->batch.cx = cx; /* the pump's own memory outlasts the batch */
    pump_start(flow, &later->batch);
    cx->job->max_tensor = max_tensor;
    *has_failed = failed(cx);
    attempt_keep(&before);
    return has_next && !*has_failed;
}

void later_rows_rewind(later_rows *later) {
    batch_walk_rewind(later->walk);
}
