#include "read/path.h"

#include "base/remedy.h"
#include "json/path.h"
#include "json/path_offers.h"
#include "json/skim.h"

/* Detection may have taken it for a print, by its first member. */
static bool is_json(const format *from, finding *found) {
    const format *kind = found->format;
    if (found->archive || (kind && format_is_json_lines(kind)) ||
        (kind && (from ? kind->syntax != SYNTAX_JSON : !format_is_text(kind)))) {
        return false;
    }
    return evidence_has_text(&found->seen) &&
           (found->seen.first == '{' || found->seen.first == '[');
}

bool path_take(const opened *o, const format *from, finding *found) {
    context *cx = o->cx;
    const span *path = option_text(o->options, OPTION_PATH);
    if (!path || !is_json(from, found)) {
        return !failed(cx);
    }
    const source *text = found->seen.text;
    source_focus(cx, text);
    const source *part = json_take_path(cx, text, *path);
    if (!part) {
        json_blame_syntax(cx, text->bytes);
        if (cx->job->error.code == TENCONV_NO_SUCH_TENSOR) {
            json_offer_paths(cx, text->bytes);
        }
        return false;
    }
    json start = json_start(cx, part->bytes);
    found->format = from ? from : format_of_any_json();
    found->seen.text = part;
    found->seen.content = part->bytes;
    found->seen.first = json_peek(&start);
    return true;
}

bool opened_took_path(const opened *o) {
    const reading *r = &o->reading;
    const source *text =
        r->shards ? VECTOR_ITEMS(*r->source->shards, const source *)[0] : r->source;
    bool has_taken = text && json_whole_of(text) != text;
    for (size_t i = 0; !has_taken && i < o->part_count; i++) {
        has_taken = opened_took_path(&o->parts[i]);
    }
    return has_taken;
}

bool opened_check_path(const opened *o) {
    const option_value *path = o->options->plain[OPTION_PATH];
    if (!path || o->may_lack_path || opened_took_path(o)) {
        return true;
    }
    report(o->cx, TENCONV_BAD_OPTION, NULL,
           "path takes a part of one JSON object or list, and this %s input is none: leave it "
           "out, or take one tensor with " MENTIONED("tensor=NAME"),
           opened_format(o)->info.name);
    remedy_remove(o->cx, path->given);
    return false;
}

/* Many a body has a key such as "data" or "outputs", with objects of its own under it. */
void opened_offer_paths(const opened *o) {
    const reading *r = &o->reading;
    const fault *error = &o->cx->job->error;
    if (!r->is_detected || r->format->syntax != SYNTAX_JSON || r->format->root || r->shards ||
        format_is_json_lines(r->format) || error->source != r->source || error->advice.first) {
        return;
    }
    int found = bytes_are_input(o->cx, (span){1, error->at}) ? *error->at : 0;
    bool is_nested = found == '{' || (found == '[' && r->format->has_flat_lists);
    bool wants_value =
        error->code == TENCONV_INVALID_VALUE || error->code == TENCONV_COUNT_MISMATCH;
    bool has_other_key = error->code == TENCONV_UNKNOWN_FIELD && r->format == format_of_any_json();
    if ((is_nested && wants_value) || has_other_key) {
        json_offer_paths(o->cx, json_whole_of(r->source)->bytes);
    }
}
