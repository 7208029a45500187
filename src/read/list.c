#include "read/list.h"

#include "format/detect.h"
#include "format/undetected.h"
#include "read/select.h"
#include "text/characters.h"
#include "json/skim.h"

bool opened_detect(opened *o, const tenconv_input *input) {
    context *cx = o->cx;
    const format *from = option_format(o->options, OPTION_FROM);
    const source *bytes = source_of_input(cx, input);
    if (!bytes) {
        return false;
    }
    if (bytes->bytes.size == 0 && !(from && from->may_be_empty)) {
        report(cx, TENCONV_MALFORMED, NULL, "the input is empty");
        fault_has_cause(cx, TENCONV_CAUSE_EMPTY);
        return false;
    }
    evidence seen;
    evidence_start(&seen, cx, bytes->bytes, from || !input->is_binary ? bytes : NULL);
    reading *r = &o->reading;
    *r = (reading){cx, from ? from : detect_format(&seen), o->options, .is_detected = !from,
                   .doc = &o->doc};
    if (!r->format) {
        return !failed(cx) && refuse_undetected(&seen);
    }
    r->source = !format_is_text(r->format) ? bytes : evidence_has_text(&seen) ? seen.text : NULL;
    if (r->source) {
        r->input = r->source->bytes;
        source_focus(cx, r->source);
    }
    return !failed(cx);
}

/* If the document is in another format than `from` names, the error says so. */
static void name_other_format(const reading *r, bool was_listed) {
    context *cx = r->cx;
    const format *named = r->format;
    fault reported = cx->error;
    if (!named->probe || !forgive(cx)) {
        return;
    }
    const source *bytes = r->source;
    while (bytes->outer) {
        bytes = bytes->outer;
    }
    evidence seen;
    evidence_start(&seen, cx, bytes->bytes, bytes);
    const format *other = detect_format(&seen);
    cx->error = reported;
    if (!other || other == named) {
        return;
    }
    if (!was_listed && (other->syntax != named->syntax || other->syntax == SYNTAX_BYTES)) {
        cx->error.code = TENCONV_MALFORMED;
    }
    fault_add(cx, ". The input looks like %s, not %s: try from=%s", other->info.name,
              named->info.name, other->info.name);
}

static bool explain(const reading *r, bool was_listed) {
    context *cx = r->cx;
    cx->subject = NULL;
    if (cx->error.code == TENCONV_BAD_OPTION) {
        return false;
    }
    source_focus(cx, r->source);
    if (r->format->syntax == SYNTAX_JSON) {
        json_blame_syntax(cx, r->input);
    }
    text_blame_ellipsis(cx);
    if (!r->is_detected && cx->error.code != TENCONV_TOO_LARGE) {
        name_other_format(r, was_listed);
    }
    return false;
}

bool opened_explain(const opened *o) {
    return o->reading.format && explain(&o->reading, true);
}

bool opened_list(opened *o) {
    const reading *r = &o->reading;
    /* Reading is half the work only where there is much text to parse. */
    progress_stage(o->cx, format_is_text(r->format) && r->input.size > 1 << 20 ? 0.5F : 0.05F);
    if (!r->format->list(r)) {
        return explain(r, false);
    }
    return opened_select(o) || opened_explain(o);
}
