#include "read/decode.h"

#include "base/attempt.h"
#include "base/scratch.h"
#include "read/recognise.h"

const source_step *decoder_chosen(decode_style style) {
    static const source_step *const steps[] = {[DECODE_HEX] = &step_hex,
                                               [DECODE_BASE64] = &step_base64,
                                               [DECODE_ESCAPED] = &step_escaped,
                                               [DECODE_NONE] = &step_verbatim};
    return steps[style];
}

static bool is_whole(const reading *r) {
    if (!r->format->list(r)) {
        return false;
    }
    for (size_t i = 0; i < document_count(r->doc); i++) {
        tensor *t = document_edit(r->doc, i);
        document_focus(r->cx, r->doc, t);
        if (!t->load(r->cx, t, &(tensor_hints){.check = true}) || t->stored < t->count) {
            return false;
        }
    }
    return document_count(r->doc) > 0;
}

static bool reads_cleanly(context *cx, const source *text, const source_step *decoder,
                          const format *from) {
    const source *bytes = source_unwrap(cx, text, decoder);
    finding found;
    if (!recognise(cx, bytes, (sought){.from = from}, &found)) {
        /* Bytes that inflate past the limit are really compressed, so that error is the one to
         * give. */
        return cx->job->error.cause == TENCONV_CAUSE_MAX_INFLATED;
    }
    const folder_file *main = NULL;
    document doc = {0};
    reading r = {cx, found.archive ? recognise_folder(found.archive, from, &main) : found.format,
                 &(read_request){0}, .is_detected = !from, .doc = &doc};
    bool is_format_base64 =
        decoder == &step_base64 && found.bytes == bytes && r.format && r.format->has_base64_twin;
    return r.format && !is_format_base64 &&
           (found.archive ? reading_take_folder(&r, found.archive, main)
                          : reading_take_file(&r, &found)) &&
           is_whole(&r);
}

static bool passes_trial(context *cx, const source *text, const source_step *decoder,
                         const format *from) {
    context *scratch = scratch_new(cx);
    attempt before;
    attempt_start(cx, &before);
    bool passes = reads_cleanly(scratch, text, decoder, from);
    attempt_drop(&before);
    if (failed(cx)) {
        cx->job->error.source = text;
        cx->job->error.at = cx->job->error.unread_end = NULL;
    }
    scratch_clear(scratch);
    return passes && !failed(cx);
}

const source_step *decoder_found(context *cx, const source *text, const format *from) {
    for (decode_style style = DECODE_HEX; style <= DECODE_ESCAPED && !failed(cx); style++) {
        if (passes_trial(cx, text, decoder_chosen(style), from)) {
            return decoder_chosen(style);
        }
    }
    return NULL;
}
