#include "read/match.h"

#include <fnmatch.h>

/* Patterns may take so many steps for each byte of the names, or else so many in all. */
enum { STEPS_PER_BYTE = 256, STEPS_IN_ALL = 1 << 30 };

/* At worst, fnmatch tries a pattern at each byte of a name, and looks for the end of each "[". */
static uint64_t worst_steps(span pattern) {
    uint64_t scans = 1;
    for (size_t i = 0; i < pattern.size; i++) {
        scans += pattern.data[i] == '[';
    }
    return saturating_mul(scans, pattern.size + 1);
}

static bool check_cost(const opened *o, const vector *patterns) {
    uint64_t steps = 0;
    for (size_t i = 0; i < VECTOR_COUNT(*patterns, span); i++) {
        steps = saturating_add(steps, worst_steps(VECTOR_ITEMS(*patterns, span)[i]));
    }
    uint64_t bytes = 0;
    for (size_t i = 0; i < document_count(&o->doc); i++) {
        bytes += document_tensor(&o->doc, i)->name.size + 1;
    }
    return steps <= STEPS_PER_BYTE || saturating_mul(steps, bytes) <= STEPS_IN_ALL ||
           reject(o->cx, TENCONV_TOO_LARGE, NULL,
                  "match could take too long over %" PRIu64
                  " bytes of names: use fewer or shorter patterns",
                  bytes);
}

/* `room` is for the name as a C string. */
static bool fits_any(context *cx, const vector *patterns, span name, vector *room) {
    uint8_t *text = vector_room(cx, room, name.size + 1);
    if (!text) {
        return false;
    }
    for (size_t i = 0; i < name.size; i++) {
        text[i] = name.data[i] ? name.data[i] : 0xff; /* which only a wildcard fits */
    }
    text[name.size] = 0;
    for (size_t i = 0; i < VECTOR_COUNT(*patterns, span) && may_go_on(cx); i++) {
        const char *pattern = (const char *)VECTOR_ITEMS(*patterns, span)[i].data;
        if (fnmatch(pattern, (const char *)text, 0) == 0) {
            return true;
        }
    }
    return false;
}

static bool refuse_all(const opened *o, const few_names *patterns) {
    const document *doc = &o->doc;
    bool has_names = document_count(doc) && document_tensor(doc, 0)->is_named;
    return reject(o->cx, TENCONV_NO_SUCH_TENSOR, NULL, "no tensor's whole name fits %s: %s%s",
                  few_phrase(patterns).text, has_names ? "the names are " : "the input holds ",
                  has_names             ? document_names(doc).text
                  : document_count(doc) ? "one, which has no name"
                                        : "none");
}

bool opened_match(opened *o) {
    vector patterns = {0};
    few_names shown = {0};
    for (size_t i = 0; i < options_count(o->options); i++) {
        const option_value *value = options_at(o->options, i);
        if (value->id == OPTION_MATCH) {
            vector_add(o->cx, &patterns, &value->text, sizeof(span));
            few_add(&shown, value->text);
        }
    }
    if (!check_cost(o, &patterns)) {
        return false;
    }
    vector room = {0};
    size_t kept = 0;
    for (size_t i = 0; i < document_count(&o->doc) && !failed(o->cx); i++) {
        const tensor *t = document_tensor(&o->doc, i);
        if (t->is_named && fits_any(o->cx, &patterns, t->name, &room)) {
            o->own[kept] = o->own[i];
            *document_edit(&o->doc, kept++) = *t;
        }
    }
    if (kept == 0) {
        return refuse_all(o, &shown);
    }
    o->doc.tensors.size = kept * sizeof(tensor);
    return !failed(o->cx);
}
