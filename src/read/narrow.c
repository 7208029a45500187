#include "read/narrow.h"

#include "base/scratch.h"
#include "read/pattern.h"
#include "read/selector.h"
#include "tensor/portions.h"

/* More than an error has room to name. */
enum { FIRST_RECORDS = 64 };

static const batch_limit ONE_RECORD = {1, UINT64_MAX};

typedef struct narrowing {
    const options *chosen;
    matcher m;
    vector unmet; /* of the spans of NAMEs that have fitted no tensor so far */
} narrowing;

/* Whether selection might keep any of a record's tensors. The options need not agree on which,
 * since the two halves of a ragged column go together. */
static bool may_be_wanted(narrowing *n, const document *record) {
    const option_value *const *given = n->chosen->plain;
    bool is_picked = false;
    bool is_left = false;
    for (size_t i = 0; i < document_count(record); i++) {
        span name = document_tensor(record, i)->name;
        is_picked |= (!given[OPTION_TENSOR] || span_equal(given[OPTION_TENSOR]->text, name)) &&
                     (!given[OPTION_MATCH] || option_fits(&n->m, n->chosen, OPTION_MATCH, name));
        is_left = is_left || !option_fits(&n->m, n->chosen, OPTION_EXCLUDE, name);
    }
    return is_picked && is_left;
}

/* Whether it is the first to fit one of the names, which are then no longer looked for. */
static bool meets_name(narrowing *n, span name) {
    span *unmet = VECTOR_ITEMS(n->unmet, span);
    size_t count = VECTOR_COUNT(n->unmet, span);
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        if (!span_equal(unmet[i], name) &&
            !(looks_like_pattern(unmet[i]) && pattern_fits(&n->m, unmet[i], name))) {
            unmet[left++] = unmet[i];
        }
    }
    n->unmet.size = left * sizeof(span);
    return left < count;
}

/* What `tensor` and `match` name must be there even if `exclude` then takes it away. */
static void note_names(context *cx, narrowing *n) {
    for (size_t i = 0; i < options_count(n->chosen); i++) {
        const option_value *value = options_at(n->chosen, i);
        if (value->id == OPTION_TENSOR || value->id == OPTION_MATCH) {
            vector_add(cx, &n->unmet, &value->text, sizeof(span));
        } else if (value->has_name && !option_is_for_files(value->id) &&
                   !selector_is_kind(value->name)) {
            vector_add(cx, &n->unmet, &value->name, sizeof(span));
        }
    }
}

bool opened_narrow(opened *o) {
    context *cx = o->cx;
    const set_portions *offer = o->doc.portions;
    const option_value *const *given = o->options->plain;
    bool selects = given[OPTION_TENSOR] || given[OPTION_MATCH] || given[OPTION_EXCLUDE];
    uint64_t most = o->request.most_listed;
    uint64_t wanted = selects ? 0 : offer->records;
    narrowing n = {o->options, .m.cx = cx};
    note_names(cx, &n);
    context *scratch = scratch_new(cx);
    for (batch_cursor at = {0}; at.row < offer->records && !failed(cx) &&
                                (at.row < FIRST_RECORDS || wanted <= most || n.unmet.size);) {
        batch_cursor start = at;
        document one = {0};
        uint64_t message_bytes = cx->job->message_bytes;
        offer->list(scratch, offer, ONE_RECORD, &at, &one);
        cx->job->message_bytes = message_bytes;
        bool has_wanted = may_be_wanted(&n, &one);
        bool is_needed = start.row < FIRST_RECORDS;
        for (size_t i = 0; i < document_count(&one); i++) {
            is_needed |= meets_name(&n, document_tensor(&one, i)->name);
        }
        wanted += has_wanted;
        if (is_needed || (has_wanted && wanted <= most)) {
            offer->list(cx, offer, ONE_RECORD, &start, &o->doc);
        } else {
            o->doc.unlisted += document_count(&one);
            document_take_extras(cx, &o->doc, &one);
        }
        scratch_clear(scratch);
    }
    o->doc.portions = wanted > most ? offer : NULL;
    return !failed(cx);
}
