#include "format/records/each.h"

#include "base/remedy.h"
#include "tensor/portions.h"

typedef struct record_portions {
    set_portions offer; /* first, so that its `list` finds the rest */
    const reading *r;
    record_run records;
    record_lister *list;
} record_portions;

/* Even a listed tensor takes memory. The first ones are free, so that a small max_tensor limits
 * only values. */
static bool check_count(context *cx, record_run run) {
    if (run.count <= FEW_RECORDS || has_tensor_room(cx, run.count * LISTED_RECORD_BYTES) ||
        cx->job->error.is_final) {
        return !failed(cx);
    }
    phrase range = {{0}};
    phrase_add(&range, "%" PRIu64 ":%" PRIu64, run.first, run.first + FEW_RECORDS);
    fault_add(cx,
              ". Each of these %" PRIu64 " records has tensors of its own, and counts as %d bytes",
              run.count, LISTED_RECORD_BYTES);
    fault_add(cx, ": take a range at a time, such as " ADVISED("record=%s"), range.text);
    remedy_set(cx, "record", range.text);
    return false;
}

static bool list_portion(context *cx, const set_portions *self, batch_limit limit, batch_cursor *at,
                         document *doc) {
    const record_portions *all = (const record_portions *)self;
    reading part = *all->r;
    part.cx = cx;
    part.doc = doc;
    source_focus(cx, part.source);
    record_run records = records_take_batch(cx, all->records, limit, at);
    return check_count(cx, records) && all->list(&part, records);
}

bool records_list_each(const reading *r, record_run records, record_lister *list) {
    r->doc->is_set = true;
    if (r->request->most_listed == 0 || records.count <= r->request->most_listed) {
        return check_count(r->cx, records) && list(r, records);
    }
    record_portions *all = allocate(r->cx, 1, sizeof *all);
    if (all) {
        *all = (record_portions){{records.count, list_portion}, r, records, list};
        r->doc->portions = &all->offer;
    }
    return all != NULL;
}
