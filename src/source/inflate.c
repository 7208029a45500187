#include "source/inflate.h"

#include "source/record_count.h"
#include "source/sink.h"

#define ZLIB_CONST
#include <zlib.h>

enum { PIECE = 256 * 1024, GZIP_OR_ZLIB = MAX_WBITS + 32, BARE = -MAX_WBITS };

static bool is_gzip(span bytes) {
    return span_starts(bytes, "\x1f\x8b");
}

packing packing_of(span bytes) {
    if (is_gzip(bytes)) {
        return SURELY_PACKED;
    }
    unsigned head = bytes.size < 2 ? 0 : (unsigned)bytes.data[0] << 8 | bytes.data[1];
    /* Deflate, a window of at most 32 KiB, no dictionary, and the check bits. */
    if ((head & 0x8f20) != 0x0800 || head % 31 != 0) {
        return NOT_PACKED;
    }
    return head == 0x7801 || head == 0x789c || head == 0x78da ? SURELY_PACKED : PERHAPS_PACKED;
}

bool refuse_second_layer(context *cx) {
    return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                  "this is compressed twice, and only one layer is taken off: unpack it once");
}

bool refuse_cut_stream(context *cx, const uint8_t *at) {
    return reject(cx, TENCONV_MALFORMED, at, "the compressed data is cut short: copy all of it");
}

static uint64_t limit_of(const context *cx) {
    return cx->job->max_inflated ? cx->job->max_inflated : cx->job->max_tensor;
}

static bool refuse_size(context *cx) {
    report(cx, TENCONV_TOO_LARGE, NULL,
           "once inflated, the input is larger than the limit of %" PRIu64 " bytes", limit_of(cx));
    fault_has_cause(cx, TENCONV_CAUSE_MAX_INFLATED);
    return false;
}

static bool refuse_stream(context *cx, const z_stream *z, int status) {
    if (status == Z_MEM_ERROR) {
        return reject(cx, TENCONV_INTERNAL, NULL, "the system refused the memory to inflate");
    }
    if (status == Z_BUF_ERROR) {
        return refuse_cut_stream(cx, z->next_in);
    }
    return reject(cx, TENCONV_MALFORMED, z->next_in,
                  "the compressed data is damaged (%s): copy it again, as binary",
                  z->msg ? z->msg : "it needs a dictionary");
}

/* Tape and block devices pad a file with zeros, which gzip passes over. */
static bool check_end(context *cx, span rest) {
    size_t zeros = 0;
    while (zeros < rest.size && rest.data[zeros] == 0) {
        zeros++;
    }
    return zeros == rest.size ||
           reject(cx, TENCONV_MALFORMED, rest.data,
                  "%zu bytes follow the end of the compressed data: send one file, as it was saved",
                  rest.size);
}

typedef struct inflating {
    span packed;
    int window;          /* as zlib takes it */
    uint64_t expected;   /* bytes, to make room for */
    uint64_t most_bytes; /* after which it ends early */
    inflate_goal goal;
    float share; /* of all that the job may inflate, for its progress */
    source_end end;

    z_stream z;
    sink out;
    record_count records;
} inflating;

static span rest_of(const inflating *work) {
    return span_between(work->z.next_in, span_end(work->packed));
}

/* Takes up to one byte past what is allowed, to see the limit passed. Returns zlib's status, which
 * means nothing if the job has failed. */
static int inflate_piece(context *cx, inflating *work, uint64_t allowed) {
    z_stream *z = &work->z;
    size_t room = 0;
    uint8_t *start = may_go_on(cx) ? sink_room(cx, &work->out, &room) : NULL;
    if (!start) {
        return Z_OK;
    }
    uint64_t wanted = least(saturating_add(allowed, 1), work->most_bytes) - work->out.size;
    const uint8_t *packed = z->next_in;
    z->avail_in = (uInt)least(rest_of(work).size, PIECE);
    z->next_out = start;
    z->avail_out = (uInt)least(least(room, PIECE), wanted);
    int status = inflate(z, Z_NO_FLUSH);
    span made = span_between(start, z->next_out);
    sink_keep(cx, &work->out, made.size);
    bool is_known = work->records.has_header || work->records.is_broken;
    if (work->window != BARE && (work->goal.records || !is_known)) {
        record_count_add(&work->records, cx->job->cpu, made);
    }
    input_passed(cx, (size_t)(z->next_in - packed));
    progress_note(cx, (size_t)(z->next_in - work->packed.data), work->packed.size);
    return status;
}

static bool has_wanted_records(const inflating *work) {
    return work->goal.records && work->records.whole >= work->goal.records &&
           work->records.has_data;
}

static bool inflate_to_goal(context *cx, inflating *work) {
    uint64_t allowed = limit_of(cx) - least(limit_of(cx), cx->job->inflated_bytes);
    for (;;) {
        int status = inflate_piece(cx, work, allowed);
        if (failed(cx)) {
            return false;
        }
        if (work->out.size > allowed && !has_wanted_records(work)) {
            return refuse_size(cx);
        }
        bool is_last = work->window == BARE || !is_gzip(rest_of(work));
        if (status == Z_STREAM_END && is_last &&
            !(rest_of(work).size && has_wanted_records(work))) {
            return work->end == ENDS_EARLY || check_end(cx, rest_of(work));
        }
        if (status == Z_BUF_ERROR && work->records.has_header) {
            work->end = work->end == ENDS_EARLY ? ENDS_EARLY : ENDS_UNCLOSED;
            return true;
        }
        bool is_sound = status == Z_OK || status == Z_STREAM_END;
        if (has_wanted_records(work) || (is_sound && work->out.size == work->most_bytes)) {
            work->end = ENDS_EARLY;
            return true;
        }
        if (!is_sound) {
            return refuse_stream(cx, &work->z, status);
        }
        if (status == Z_STREAM_END) {
            inflateReset(&work->z);
        }
    }
}

/* No stage of progress foresees inflating, so it takes a part of what is left. Returns where the
 * stage that it interrupts was to end. */
static float start_own_stage(context *cx, float share) {
    float planned_end = cx->job->stage_end;
    cx->job->stage_end = atomic_load_explicit(&cx->job->progress, memory_order_relaxed);
    progress_stage(cx, cx->job->stage_end + (1 - cx->job->stage_end) * 0.4F * share);
    return planned_end;
}

static bool inflate_link(context *cx, source *link, inflating *work) {
    bool wants_head = work->goal.head_bytes != 0;
    work->packed = link->bytes;
    work->end = link->end;
    work->most_bytes =
        wants_head ? least(work->most_bytes, work->goal.head_bytes) : work->most_bytes;
    work->z.next_in = link->bytes.data;
    if (inflateInit2(&work->z, work->window) != Z_OK) {
        return refuse_stream(cx, &work->z, Z_MEM_ERROR);
    }
    float planned_end = start_own_stage(cx, wants_head ? 0 : work->share);
    if (sink_expect(cx, &work->out, least(least(work->expected, work->most_bytes), limit_of(cx)))) {
        inflate_to_goal(cx, work);
    }
    progress_stage(cx, planned_end);
    inflateEnd(&work->z);
    if (!sink_finish(cx, &work->out, &link->bytes)) {
        return false;
    }
    link->end = work->end;
    link->is_inflated = true;
    cx->job->inflated_bytes += wants_head && link->end == ENDS_EARLY ? 0 : link->bytes.size;
    return true;
}

bool inflate_member(context *cx, source *link, uint64_t size, inflate_goal goal, float share) {
    if (!goal.head_bytes && saturating_add(size, cx->job->inflated_bytes) > limit_of(cx)) {
        return refuse_size(cx);
    }
    return inflate_link(cx, link,
                        &(inflating){.window = BARE,
                                     .expected = size,
                                     .most_bytes = saturating_add(size, 1),
                                     .goal = goal,
                                     .share = share});
}

static bool leave_to_caller(context *cx, source *link) {
    (void)cx, (void)link;
    return true;
}

const source *source_inflate(context *cx, const source *outer, inflate_goal goal) {
    static const source_step step = {leave_to_caller, NULL, false};
    source *link = (source *)source_unwrap(cx, outer, &step);
    inflating work = {.window = GZIP_OR_ZLIB,
                      .expected = goal.records ? HEAD_BYTES : outer->bytes.size,
                      .most_bytes = UINT64_MAX,
                      .goal = goal,
                      .share = 1};
    /* Bytes that only look compressed are told from a second layer by failing to inflate. */
    if (!link || !inflate_link(cx, link, &work) ||
        (outer->is_inflated && !refuse_second_layer(cx))) {
        return NULL;
    }
    source_focus(cx, link);
    return link;
}
