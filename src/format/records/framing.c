#include "format/records/framing.h"

#include "base/remedy.h"
#include "format/shards.h"
#include "source/inflate.h"

/* With its frame. If `rest` ends inside the length, this is the least that the record needs. */
static uint64_t size_of_first(span rest) {
    uint64_t length =
        rest.size < RECORD_HEADER_BYTES ? 0 : load_uint(rest.data, RECORD_LENGTH_BYTES);
    return saturating_add(length, RECORD_FRAME_BYTES);
}

static bool check_length(context *cx, span rest, uint64_t index) {
    return rest.size < RECORD_HEADER_BYTES || record_has_header(cx->job->cpu, rest) ||
           reject(cx, TENCONV_MALFORMED, rest.data,
                  "the length of record %" PRIu64 " does not match its checksum: the file is "
                  "damaged, compressed, or not a TFRecord",
                  index);
}

/* The walk over the lengths of all files. */
typedef struct framing {
    uint64_t first, end; /* of the records that are picked */
    bool stops_at_end;
    uint64_t count;        /* of the records so far */
    uint64_t count_before; /* in the files before this one */
    record_run taken;
    vector stretches;
} framing;

/* `rest` follows the last whole record. */
static phrase describe_cut(span rest, uint64_t count) {
    phrase text = {" is cut short: "};
    if (rest.size) {
        phrase_add(&text, "record %" PRIu64 " needs %" PRIu64 " bytes, but %zu are left", count,
                   size_of_first(rest), rest.size);
    } else {
        phrase_add(&text, "its compressed data was not closed");
    }
    return text;
}

static bool settle_cut(const reading *file, const framing *walk, span rest, bool is_allowed) {
    context *cx = file->cx;
    uint64_t count = walk->count - walk->count_before;
    if (is_allowed) {
        add_warning(cx, TENCONV_CUT_SHORT, "%s%s, so only its %" PRIu64 " whole record%s read",
                    file->source->file ? file->source->file : "the file",
                    describe_cut(rest, walk->count).text, count, count == 1 ? " is" : "s are");
        return !failed(cx);
    }
    report(cx, TENCONV_MALFORMED, rest.data, "the file%s", describe_cut(rest, walk->count).text);
    if (!picks_one_record(file)) {
        fault_add(cx,
                  ". Copy all of it, or read its %" PRIu64
                  " whole record%s with " ADVISED("partial=true"),
                  count, plural(count));
        remedy_set(cx, "partial", "true");
    }
    return false;
}

static bool has_stopped(const framing *walk) {
    return walk->stops_at_end && walk->count >= walk->end;
}

/* Returns what follows the last whole record that it has passed. */
static span pass_lengths(context *cx, framing *walk, span rest) {
    span picked = {0};
    framing own = *walk; /* which stays in registers */
    for (; !has_stopped(&own) && check_length(cx, rest, own.count) &&
           size_of_first(rest) <= rest.size && may_go_on(cx);
         own.count++) {
        size_t size = (size_t)size_of_first(rest);
        if (own.count >= own.first && own.count < own.end) {
            picked = (span){picked.size + size, picked.size ? picked.data : rest.data};
            own.taken.count++;
        }
        rest = (span){rest.size - size, rest.data + size};
    }
    *walk = own;
    if (picked.size) {
        walk->taken.size += picked.size;
        vector_add(cx, &walk->stretches, &(record_stretch){picked, walk->taken.size},
                   sizeof(record_stretch));
    }
    return rest;
}

static bool frame_file(const reading *file, framing *walk, bool allows_cut) {
    context *cx = file->cx;
    bool has_more = file->source->end == ENDS_EARLY;
    walk->stops_at_end |= has_more;
    walk->count_before = walk->count;
    span rest = pass_lengths(cx, walk, file->input);
    if (failed(cx) || walk->count >= walk->end) {
        return !failed(cx);
    }
    if (has_more) {
        return reject(cx, TENCONV_MALFORMED, rest.data,
                      "the input is only the start of a file, and ends before the last record that "
                      "is wanted: give all of it");
    }
    return !(rest.size || source_is_unclosed(file->source)) ||
           settle_cut(file, walk, rest, allows_cut);
}

static bool open_records(const reading *r, bool allows_cut, record_run *taken) {
    const read_request *asked = r->request;
    framing walk = {.first = asked->picks_record ? asked->record : 0,
                    .end = asked->picks_record ? asked->record_end : UINT64_MAX,
                    .stops_at_end = asked->picks_record && (asked->picks_range || r->shards)};
    reading file;
    for (size_t next = 0; !has_stopped(&walk) && shard_next(r, &next, &file);) {
        frame_file(&file, &walk, allows_cut);
    }
    source_focus(r->cx, r->source);
    r->doc->record_count = walk.stops_at_end ? RECORDS_UNCOUNTED : walk.count;
    *taken = walk.taken;
    taken->first = walk.first;
    taken->later = VECTOR_ITEMS(walk.stretches, record_stretch);
    taken->later_count = VECTOR_COUNT(walk.stretches, record_stretch);
    return !failed(r->cx) && (taken->count || !picks_one_record(r) ||
                              reject(r->cx, TENCONV_NO_SUCH_TENSOR, NULL,
                                     "there is no record %" PRIu64 ": the %s %" PRIu64
                                     " record%s, and the first is record 0",
                                     walk.first, r->shards ? "files have" : "file has", walk.count,
                                     plural(walk.count)));
}

bool records_open(const reading *r, record_run *taken) {
    return open_records(r, r->request->allows_cut, taken);
}

bool records_open_growing(const reading *r, record_run *taken) {
    return open_records(r, true, taken);
}

bool records_next(context *cx, record_run *run, record *next) {
    if (run->count == 0 || failed(cx)) {
        return false;
    }
    *next = records_step(run);
    return true;
}

/* The records from the cursor on, of a run that none has been taken off. */
static record_run records_from(record_run all, batch_cursor at) {
    size_t low = 0;
    for (size_t high = all.later_count - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (all.later[middle].end > at.offset) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    const record_stretch *current = &all.later[low];
    size_t left = (size_t)(current->end - at.offset);
    return (record_run){span_after(current->bytes, current->bytes.size - left),
                        all.first + at.row,
                        all.count - at.row,
                        current + 1,
                        all.later_count - low - 1,
                        all.size};
}

record_run records_take_batch(context *cx, record_run all, batch_limit limit, batch_cursor *at) {
    record_run batch = all.count ? records_from(all, *at) : all;
    record_run rest = batch;
    uint64_t size = 0;
    record one;
    for (batch.count = 0;
         batch.count < limit.rows && size < limit.bytes && records_next(cx, &rest, &one);
         batch.count++) {
        size += one.data.size + RECORD_FRAME_BYTES;
    }
    *at = (batch_cursor){at->row + batch.count, at->offset + size};
    return batch;
}

bool record_verify(context *cx, record one) {
    return record_is_intact(cx->job->cpu, one.data) ||
           reject(cx, TENCONV_MALFORMED, span_end(one.data),
                  "the data of record %" PRIu64 " does not match its checksum: the file is damaged",
                  one.index);
}

bool record_blame(context *cx, uint64_t index) {
    fault_add(cx, ". This is in record %" PRIu64, index);
    return false;
}
