#include "operation/write_batches.h"

#include "operation/batch_walk.h"
#include "operation/sequel.h"
#include "tensor/ragged.h"

typedef struct later_rows {
    sequel rest; /* first, so that its functions find the others */
    batch_walk *walk;
    document whole; /* its tensors lack their values */
    writing w;
} later_rows;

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

static bool plan_next(sequel *self) {
    later_rows *later = (later_rows *)self;
    batch_walk *walk = later->walk;
    do {
        if (!batch_walk_next(walk)) {
            return false;
        }
        batch_walk_note_progress(walk);
    } while (tensor_row_count(document_tensor(&walk->batch, 0)) == 0);
    STILL_PROGRESS_SCOPE(walk->scratch);
    later->w.out = sequel_start_part(self, walk->scratch);
    return later->w.format->write(&later->w);
}

static void rewind_rows(sequel *self) {
    batch_walk_rewind(((later_rows *)self)->walk);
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
    *later = (later_rows){{.plan_next = plan_next, .rewind = rewind_rows}, walk, .w = *w};
    if (failed(cx) || walk->needs_whole || !gather_wholes(later)) {
        return false;
    }
    w->doc = &later->whole;
    if (has_values(w->doc)) { /* otherwise the writer lacks nothing, and writes all of it now */
        w->request.part = WRITE_OPENING;
        work->rest = &later->rest;
    }
    later->w.request.part = WRITE_ROWS;
    later->w.cx = walk->scratch;
    later->w.doc = &walk->batch;
    return true;
}
