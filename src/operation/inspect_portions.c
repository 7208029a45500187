#include "operation/inspect_portions.h"

#include "operation/inspect_tensor.h"
#include "operation/portion_walk.h"
#include "operation/sequel.h"

/* One pass over the set. */
typedef struct set_pass {
    portion_walk walk;
    visit loads;
} set_pass;

static void start_pass(set_pass *pass, workspace *work, bool keeps_all) {
    portion_walk_start(&pass->walk, work, keeps_all);
    pass->loads = visit_start(scratch_new(&work->cx));
}

static void inspect_portion(set_pass *pass, inspection in) {
    in.o = &pass->walk.portion;
    in.loads = &pass->loads;
    STILL_PROGRESS_SCOPE(in.o->cx);
    for (size_t i = 0; i < document_count(&in.o->doc) && !failed(in.o->cx); i++) {
        inspect_tensor(&in, i, NULL);
    }
}

typedef struct later_entries {
    sequel rest; /* first, so that its functions find the others */
    set_pass pass;
    json_out out; /* as it is before the first entry */
    plan closing;
    bool is_closed;
} later_entries;

static bool plan_next(sequel *self) {
    later_entries *later = (later_entries *)self;
    portion_walk *walk = &later->pass.walk;
    if (!portion_walk_next(walk)) {
        bool was_open = !later->is_closed;
        self->part = later->closing;
        later->is_closed = true;
        return was_open;
    }
    portion_walk_note_progress(walk, 0, 1);
    json_out out = later->out;
    out.plan = sequel_start_part(self, walk->portion.cx);
    out.has_items = walk->place.tensors_before > 0;
    inspect_portion(&later->pass, (inspection){.out = &out});
    return true;
}

static void rewind_entries(sequel *self) {
    later_entries *later = (later_entries *)self;
    portion_walk_rewind(&later->pass.walk);
    later->is_closed = false;
}

bool inspect_in_portions(workspace *work, json_out *out) {
    context *cx = &work->cx;
    later_entries *later = allocate(cx, 1, sizeof *later);
    if (!later) {
        return false;
    }
    *later = (later_entries){
        {.plan_next = plan_next, .rewind = rewind_entries}, .out = *out, .closing.cx = cx};
    start_pass(&later->pass, work, false);
    progress_stage(cx, 0.3F);
    while (portion_walk_next(&later->pass.walk)) {
        portion_walk_note_progress(&later->pass.walk, 0, 1);
        inspect_portion(&later->pass, (inspection){0});
    }
    if (failed(cx) || portion_walk_found_few(&later->pass.walk)) {
        return false;
    }
    rewind_entries(&later->rest);
    work->rest = &later->rest;
    work->lacks_summaries = true;
    out->plan = &later->closing;
    out->has_items = true;
    return true;
}

typedef struct summary_pass {
    workspace *work;
    tenconv_summary_visitor *look; /* NULL to keep them */
    void *its_context;
} summary_pass;

static void make_summaries(void *data) {
    const summary_pass *own = data;
    workspace *work = own->work;
    set_pass pass;
    start_pass(&pass, work, !own->look);
    while (portion_walk_next(&pass.walk)) {
        vector made = {0};
        inspect_portion(&pass, (inspection){.summaries = own->look ? &made : &work->summaries});
        for (size_t i = 0; i < VECTOR_COUNT(made, tenconv_summary) && !failed(&work->cx); i++) {
            own->look(own->its_context, VECTOR_ITEMS(made, tenconv_summary) + i);
        }
    }
}

bool inspect_each_summary(workspace *work, tenconv_summary_visitor *look, void *its_context) {
    return repeat_checked(&work->cx, make_summaries, &(summary_pass){work, look, its_context});
}

bool inspect_keep_summaries(workspace *work) {
    work->lacks_summaries = false;
    return inspect_each_summary(work, NULL, NULL);
}
