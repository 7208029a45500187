#include "operation/write_portions.h"

#include "operation/portion_walk.h"
#include "operation/sequel.h"
#include "operation/write_losses.h"
#include "tensor/ragged.h"

typedef struct later_portions {
    sequel rest; /* first, so that its functions find the others */
    portion_walk walk;
    writing w;
    tensor first;
} later_portions;

static bool write_portion(later_portions *later) {
    opened *o = &later->walk.portion;
    writing *w = &later->w;
    STILL_PROGRESS_SCOPE(o->cx);
    w->cx = o->cx;
    w->doc = &o->doc;
    w->out = sequel_start_part(&later->rest, o->cx);
    return opened_load_all(o, (purpose){.to = w->format}) && w->format->write(w) && !failed(o->cx);
}

static bool plan_next(sequel *self) {
    later_portions *later = (later_portions *)self;
    write_request *request = &later->w.request;
    while (!portion_walk_next(&later->walk)) {
        if (failed(later->walk.whole->cx) || request->round + 1 == later->w.rounds) {
            return false;
        }
        request->round++;
        portion_walk_rewind(&later->walk);
    }
    portion_walk_note_progress(&later->walk, request->round, later->w.rounds);
    return write_portion(later);
}

static void rewind_portions(sequel *self) {
    later_portions *later = (later_portions *)self;
    later->w.request.round = 0;
    portion_walk_rewind(&later->walk);
}

/* Later tensors are held to its rows, when its portion is gone. */
static void keep_first(context *cx, later_portions *later) {
    const tensor *first = document_tensor(&later->walk.portion.doc, 0);
    int64_t rows = first->shape.rank ? (int64_t)tensor_row_count(first) : 0;
    later->first = (tensor){text_copy(cx, first->name), .is_named = true};
    shape_copy(cx, &later->first.shape, &rows, 1);
    later->walk.place.first = &later->first;
}

/* Judged by the first portion. Each round reads all the input, so they must be few for the time to
 * stay linear, and a set that can be held is written faster whole. */
static bool suits_rounds(const workspace *work, const later_portions *later) {
    enum { MOST_ROUNDS = 64 };
    const plan *part = &later->rest.part;
    uint64_t rounds = later->w.rounds;
    if (rounds <= 1 || rounds > MOST_ROUNDS) {
        return rounds == 1;
    }
    uint64_t text_bytes = rounds * (part->literal.size + part->steps.size) / later->walk.at.row;
    uint64_t held =
        saturating_mul(work->read.doc.portions->records, LISTED_RECORD_BYTES + text_bytes);
    return work->batch_bytes || held > work->state.max_tensor;
}

bool write_in_portions(workspace *work, const writing *w) {
    context *cx = w->cx;
    later_portions *later = w->format->writes_portions ? allocate(cx, 1, sizeof *later) : NULL;
    if (!later) {
        return false;
    }
    *later = (later_portions){{.plan_next = plan_next, .rewind = rewind_portions}, .w = *w};
    later->w.rounds = 1;
    portion_walk_start(&later->walk, work, false);
    progress_stage(cx, 0.4F);
    while (portion_walk_next(&later->walk) && write_portion(later)) {
        if (!later->walk.place.first && !suits_rounds(work, later)) {
            visit_release(&later->walk.held);
            return false;
        }
        warn_of_losses_in_tensors(&later->walk.portion, &later->w);
        /* Text has commas and brackets that depend on where its portion lies. */
        later->rest.size += w->format->info.binary ? plan_size(&later->rest.part) : 0;
        if (!later->walk.place.first) {
            keep_first(cx, later);
        }
        portion_walk_note_progress(&later->walk, 0, 1);
    }
    if (failed(cx) || portion_walk_found_few(&later->walk)) {
        return false;
    }
    rewind_portions(&later->rest);
    work->rest = &later->rest;
    return true;
}
