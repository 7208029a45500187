#include "read/recognise.h"

#include "base/attempt.h"
#include "format/detect.h"
#include "read/head.h"
#include "source/inflate.h"
#include "source/zip.h"

/* The head is inflated twice, which is little beside a rest that is worth asking about. */
static const source *inflate_checked(context *cx, const source *packed, sought aim,
                                     bool *is_head_refused) {
    uint64_t records = !aim.from || aim.from->has_records ? aim.records : 0;
    const source *head = source_inflate(cx, packed, (inflate_goal){HEAD_BYTES, records});
    if (!head || head->end != ENDS_EARLY) {
        return head;
    }
    *is_head_refused = !check_head(cx, head, aim.from);
    return *is_head_refused ? NULL : source_inflate(cx, packed, (inflate_goal){.records = records});
}

/* Some formats start as zlib does by chance: an int4 TensorProto, or a table headed "X", tab, "Y".
 * So bytes that do not inflate may still be read as they are. */
static const source *without_compression(context *cx, const source *bytes, sought aim,
                                         bool *is_head_refused) {
    packing look = packing_of(bytes->bytes);
    const source *inner = look ? inflate_checked(cx, bytes, aim, is_head_refused) : bytes;
    if (inner || !(*is_head_refused || cx->job->error.code == TENCONV_MALFORMED)) {
        return inner;
    }
    source_focus(cx, bytes);
    attempt before;
    attempt_start(cx, &before);
    evidence seen;
    evidence_start(&seen, cx, bytes->bytes, NULL);
    bool is_plain = look == PERHAPS_PACKED || detect_in_syntax(&seen, SYNTAX_BYTES);
    attempt_drop(&before);
    return is_plain && forgive(cx) ? bytes : NULL;
}

/* A frame starts with a zero byte, which no message does, so one cannot be taken for the other. */
static bool has_frame(context *cx, span bytes, const format *from) {
    if (!is_grpc_frame(bytes)) {
        return false;
    }
    evidence seen;
    evidence_start(&seen, cx, span_between(bytes.data + GRPC_FRAME_BYTES, span_end(bytes)), NULL);
    const format *inner = from ? from : detect_format(&seen);
    return inner && inner->syntax == SYNTAX_WIRE;
}

/* A zip in a zip is refused, unless a format knows it by its first bytes and opens it by itself. */
static bool is_zipped_model(evidence *seen, const source *bytes) {
    return bytes->is_in_archive && detect_in_syntax(seen, SYNTAX_BYTES);
}

bool recognise(context *cx, const source *bytes, sought aim, finding *found) {
    const format *from = aim.from;
    found->is_head_refused = false;
    bool unwraps = !from || !from->takes_any_bytes;
    for (const source *before = NULL; bytes && unwraps && bytes != before;) {
        before = bytes;
        bytes = without_compression(cx, bytes, aim,
                                    &found->is_head_refused); /* which refuses a second layer */
    }
    if (bytes && unwraps && has_frame(cx, bytes->bytes, from)) {
        bytes = source_unwrap(cx, bytes, &step_frame);
    }
    if (!bytes) {
        return false;
    }
    found->bytes = bytes;
    evidence_start(&found->seen, cx, bytes->bytes, aim.may_be_text ? bytes : NULL);
    bool is_archive = unwraps && is_zip(bytes->bytes) && !is_zipped_model(&found->seen, bytes);
    found->archive = is_archive ? folder_of_zip(cx, bytes) : NULL;
    found->seen.records = aim.records;
    found->format = found->archive ? NULL : from ? from : detect_format(&found->seen);
    return !failed(cx);
}

const format *recognise_folder(const folder *all, const format *from, const folder_file **main) {
    const format *kind = NULL;
    for (size_t i = 0; (kind = format_at(i)); i++) {
        *main = NULL;
        if (kind->in_folder && (!from || kind == from) && kind->in_folder(all, main)) {
            break;
        }
    }
    return kind;
}

static bool take_source(reading *r, const source *link) {
    r->source = link;
    if (link) {
        r->input = link->bytes;
        source_focus(r->cx, link);
    }
    return !failed(r->cx);
}

bool reading_take_file(reading *r, finding *found) {
    return take_source(r, !format_is_text(r->format)        ? found->bytes
                          : evidence_has_text(&found->seen) ? found->seen.text
                                                            : NULL);
}

bool reading_take_folder(reading *r, folder *all, const folder_file *main) {
    const source *link = main ? folder_open(r->cx, all, main) : all->whole;
    r->folder = all;
    r->is_detected = false; /* by its files' names, which says nothing of their bytes */
    return take_source(r, format_is_text(r->format) ? source_as_text(r->cx, link) : link);
}
