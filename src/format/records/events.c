/* events: a TensorBoard Event in each record. */
#include "format/records/event_series.h"
#include "format/records/kind.h"

static bool read_events(const reading *r) {
    record_run run;
    if (!records_open_growing(r, &run)) {
        return false;
    }
    event_log log = {.doc = r->doc};
    record one;
    while (records_next(r->cx, &run, &one) && record_verify(r->cx, one)) {
        if (!event_read(r->cx, &log, one)) {
            return record_blame(r->cx, one.index);
        }
    }
    r->doc->is_set = true;
    for (size_t i = 0; i < VECTOR_COUNT(log.series, event_series) && !failed(r->cx); i++) {
        series_list(r, VECTOR_ITEMS(log.series, event_series) + i);
    }
    return !failed(r->cx) && series_offer_batches(r, &log, run.size);
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(records_kind(seen) == RECORDS_OF_EVENTS);
}

const format format_events = {
    .info = {.name = "events",
             .media_type = MEDIA_BYTES,
             .summary = "TensorBoard's scalars and tensors, by tag",
             .many = true,
             .binary = true,
             READ_ONLY},
    .probe = probe,
    .list = read_events,
    .has_records = true,
    .may_be_empty = true,
};
