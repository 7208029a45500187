#include "operation/portion_walk.h"

#include "read/list.h"
#include "read/select.h"

enum {
    PORTION_RECORDS = 64, /* their tensors stay in the processor's cache */
    PORTION_BYTES = 1024 * 1024,
    HELD_RECORD_BYTES = 2 * LISTED_RECORD_BYTES, /* its part of the answer takes as much again */
    MOST_HELD_BYTES = 256 * 1024 * 1024
};

uint64_t most_listed_records(const workspace *work) {
    uint64_t fitting = least(work->state.max_tensor / 2, MOST_HELD_BYTES) / HELD_RECORD_BYTES;
    return work->batch_bytes ? 2 : greatest(fitting, FEW_RECORDS);
}

void portion_walk_start(portion_walk *walk, workspace *work, bool keeps_all) {
    *walk = (portion_walk){
        .whole = &work->read,
        .held = visit_start(scratch_new(&work->cx)),
        .limit = {PORTION_RECORDS, work->batch_bytes ? work->batch_bytes : PORTION_BYTES},
        .keeps_all = keeps_all};
}

static bool list_next(portion_walk *walk) {
    const document *all = &walk->whole->doc;
    opened *o = &walk->portion;
    *o = opened_in(walk->whole, walk->held.scratch);
    o->doc = (document){.metadata = all->metadata,
                        .is_set = true,
                        .record_count = all->record_count,
                        .place = &walk->place};
    FOCUS_SCOPE(o->cx);
    return (all->portions->list(o->cx, all->portions, walk->limit, &walk->at, &o->doc) &&
            opened_select(o, o->options)) ||
           opened_explain(o);
}

bool portion_walk_next(portion_walk *walk) {
    do {
        if (!walk->keeps_all) {
            visit_release(&walk->held);
        }
        if (walk->at.row == walk->whole->doc.portions->records) {
            walk->total = walk->passed;
            return false;
        }
        if (failed(walk->whole->cx) || !list_next(walk)) {
            return false;
        }
        document_take_extras(walk->whole->cx, &walk->whole->doc, &walk->portion.doc);
    } while (document_count(&walk->portion.doc) == 0);
    warnings_leave_subject(walk->whole->cx);
    walk->place.tensors_before = walk->passed;
    walk->passed += document_count(&walk->portion.doc);
    walk->place.is_last = walk->passed >= walk->total;
    return true;
}

void portion_walk_rewind(portion_walk *walk) {
    walk->at = (batch_cursor){0};
    walk->passed = 0;
}

void portion_walk_note_progress(const portion_walk *walk, uint64_t pass, uint64_t passes) {
    uint64_t records = walk->whole->doc.portions->records;
    progress_note(walk->whole->cx, pass * records + walk->at.row, passes * records);
}
