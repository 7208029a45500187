#include "read/list.h"

#include "base/attempt.h"
#include "base/remedy.h"
#include "format/detect.h"
#include "format/known_files.h"
#include "format/undetected_json.h"
#include "read/merge.h"
#include "read/narrow.h"
#include "read/part.h"
#include "read/path.h"
#include "read/select.h"
#include "read/shards.h"
#include "tensor/portions.h"
#include "text/characters.h"

/* If the document is in another format than `from` names, the error says so. */
static void name_other_format(context *cx, const opened *o, bool was_listed) {
    const reading *r = &o->reading;
    const format *named = r->format;
    if (!o->bytes || !named->probe || cx->job->error.is_final) {
        return;
    }
    attempt before;
    attempt_start(cx, &before);
    evidence seen;
    const source *input = opened_took_path(o) ? r->source : o->bytes;
    evidence_start(&seen, cx, input->bytes, input);
    const format *other = detect_format(&seen);
    attempt_drop(&before);
    if (!other || other == named) {
        return;
    }
    if (!was_listed && (other->syntax != named->syntax || other->syntax == SYNTAX_BYTES)) {
        cx->job->error.code = TENCONV_MALFORMED;
    }
    fault_add(cx, ". The input looks like %s, not %s: try " ADVISED("from=%s"), other->info.name,
              named->info.name, other->info.name);
    remedy_set(cx, "from", other->info.name);
    if (r->request->picks_record && !other->has_records) {
        remedy_also(cx);
        remedy_remove(cx, o->options->plain[OPTION_RECORD]->given);
    }
    remedy_prefer(cx);
}

/* Many a file starts as a message might. */
static void name_known_file(context *cx, span bytes) {
    attempt before;
    attempt_start(cx, &before);
    check_not_known_file(cx, bytes);
    attempt_keep(&before);
}

static bool explain(context *cx, const opened *o, bool was_listed) {
    const reading *r = &o->reading;
    if (cx->job->error.code == TENCONV_BAD_OPTION) {
        return false;
    }
    const source *file = r->shards ? shards_place_error(o) : r->source;
    SOURCE_SCOPE(cx, file);
    cx->job->focus.subject = NULL;
    if (r->format->syntax == SYNTAX_JSON && cx->job->error.source == file) {
        blame_json_syntax(cx, r->shards ? file->bytes : r->input);
    }
    text_blame_ellipsis(cx);
    opened_offer_paths(o);
    if (r->format->syntax == SYNTAX_JSON && r->is_detected && !r->format->has_records &&
        cx->job->error.source == file) {
        offer_table_format(cx, file->bytes);
    }
    if (r->is_detected && r->format->syntax == SYNTAX_WIRE) {
        name_known_file(cx, r->input);
    }
    if ((!r->is_detected || opened_took_path(o)) && cx->job->error.code != TENCONV_TOO_LARGE) {
        name_other_format(cx, o, was_listed);
    }
    return part_confine_remedies(o);
}

bool opened_explain(const opened *o) {
    return o->reading.format && explain(o->cx, merge_part_of(o, o->cx->job->error.source), true);
}

static bool list_parts(opened *o) {
    const reading *r = &o->reading;
    for (size_t i = 0; i < o->part_count; i++) {
        if (!list_parts(&o->parts[i])) {
            return false;
        }
    }
    if (o->parts) {
        return merge_finish(o);
    }
    source_focus(o->cx, r->source);
    if (r->request->picks_record && !r->format->has_records) {
        report(o->cx, TENCONV_BAD_OPTION, NULL,
               "record takes records of a TFRecord file, or rows of csv and jsonl, but the input "
               "is %s: leave it "
               "out, or take one tensor with " MENTIONED("tensor=NAME"),
               r->format->info.name);
        remedy_remove(o->cx, o->options->plain[OPTION_RECORD]->given);
        return false;
    }
    if (!r->format->list(r) || (o->doc.portions && !opened_narrow(o)) ||
        !document_settle_names(o->cx, &o->doc)) {
        return explain(o->cx, o, false);
    }
    if (r->shards) {
        shards_finish(o);
    }
    return true;
}

void opened_pick_only_records(opened *o) {
    o->request.picks_record &= o->reading.format->has_records;
    for (size_t i = 0; i < o->part_count; i++) {
        opened_pick_only_records(&o->parts[i]);
    }
}

bool opened_list_all(opened *o) {
    const reading *r = &o->reading;
    /* Reading is half the work only where there is much text to parse. */
    progress_stage(o->cx, format_is_text(r->format) && r->input.size > 1 << 20 ? 0.5F : 0.05F);
    return list_parts(o);
}

bool opened_list(opened *o) {
    return opened_list_all(o) && (opened_select(o, o->options) || opened_explain(o));
}

bool opened_list_whole(opened *o) {
    const set_portions *offer = o->doc.portions;
    if (!offer || failed(o->cx)) {
        return !failed(o->cx);
    }
    o->doc.portions = NULL;
    o->doc.tensors.size = 0;
    batch_limit none = {UINT64_MAX, UINT64_MAX};
    return (offer->list(o->cx, offer, none, &(batch_cursor){0}, &o->doc) &&
            opened_select(o, o->options)) ||
           opened_explain(o);
}
