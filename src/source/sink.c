#include "source/sink.h"

enum { SPOOL_BUFFER = 256 * 1024 };

static bool fits_in_memory(const context *cx, uint64_t bytes) {
    const arena_supply *supply = &cx->job->supply;
    return !supply->spool.add ||
           saturating_add(supply->unspooled_bytes, bytes) <= supply->spool.memory_bytes;
}

/* Like a lack of memory, this is no fault of the input, so no other reading is tried. */
static bool refuse_spool(context *cx) {
    report(cx, TENCONV_INTERNAL, NULL, "the inflated input cannot be kept: its spool has failed");
    cx->job->error.is_final = true;
    return false;
}

static bool add_to_spool(context *cx, span bytes) {
    const tenconv_spool *spool = &cx->job->supply.spool;
    return bytes.size == 0 || spool->add(spool->context, bytes.data, bytes.size) ||
           refuse_spool(cx);
}

static void release_buffer(context *cx, sink *out) {
    arena_release(&cx->memory, out->buffer.data, out->buffer.capacity);
    out->buffer = (vector){0};
}

static bool move_to_spool(context *cx, sink *out) {
    out->is_spooled = true;
    /* A small buffer is not given back. Uncounted, those of many small files would add up. */
    if (out->buffer.capacity < cx->job->supply.large_bytes) {
        arena_note_unspooled(&cx->memory, out->buffer.capacity);
    }
    bool is_moved = add_to_spool(cx, vector_span(out->buffer));
    release_buffer(cx, out);
    return is_moved && vector_room(cx, &out->buffer, SPOOL_BUFFER);
}

bool sink_expect(context *cx, sink *out, uint64_t bytes) {
    return fits_in_memory(cx, bytes) ? vector_room(cx, &out->buffer, bytes) != NULL
                                     : move_to_spool(cx, out);
}

uint8_t *sink_room(context *cx, sink *out, size_t *room) {
    if (!out->is_spooled && !fits_in_memory(cx, out->size) && !move_to_spool(cx, out)) {
        return NULL;
    }
    uint8_t *start = vector_room(cx, &out->buffer, 0);
    *room = out->buffer.capacity - out->buffer.size;
    return start;
}

bool sink_keep(context *cx, sink *out, size_t size) {
    out->size += size;
    out->buffer.size += out->is_spooled ? 0 : size;
    return !out->is_spooled || add_to_spool(cx, (span){size, out->buffer.data});
}

static bool finish_spooled(context *cx, sink *out, span *bytes) {
    const tenconv_spool *spool = &cx->job->supply.spool;
    release_buffer(cx, out);
    if (out->size == 0) { /* the spool has not heard of it */
        *bytes = span_of("");
        return !failed(cx);
    }
    const void *piece = spool->finish(spool->context);
    if (!piece) {
        return refuse_spool(cx);
    }
    if (!failed(cx) && arena_adopt(&cx->memory, piece, (size_t)out->size)) {
        *bytes = (span){(size_t)out->size, piece};
        return true;
    }
    spool->drop(spool->context, piece, (size_t)out->size);
    if (!failed(cx)) {
        report_no_memory(cx, sizeof piece);
    }
    return false;
}

bool sink_finish(context *cx, sink *out, span *bytes) {
    if (out->is_spooled) {
        return finish_spooled(cx, out, bytes);
    }
    if (failed(cx)) {
        release_buffer(cx, out);
        return false;
    }
    arena_note_unspooled(&cx->memory, out->size);
    *bytes = vector_span(out->buffer);
    return true;
}
