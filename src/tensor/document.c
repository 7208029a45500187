#include "tensor/document.h"

#include "base/sort.h"
#include "source/source.h"

#include <stdio.h>

bool document_add(context *cx, document *doc, const tensor *listed) {
    tensor added = *listed;
    added.origin = cx->job->focus.source;
    return vector_add(cx, &doc->tensors, &added, sizeof added);
}

void document_take_extras(context *cx, document *doc, const document *part) {
    doc->has_unknown_fields |= part->has_unknown_fields;
    if (part->envelope_extra && !doc->envelope_extra) {
        doc->envelope_extra = (const char *)text_copy(cx, span_of(part->envelope_extra)).data;
    }
}

bool document_add_unread(context *cx, document *doc, span name, const char *why) {
    return vector_add(cx, &doc->unread, &(unread_part){name, why}, sizeof(unread_part));
}

/* NAME#N, with the first N after *number that no tensor was listed with. Numbered names of
 * different stems cannot be equal, since the last # tells the stem. */
static span numbered(context *cx, const name_index *listed, span stem, size_t *number) {
    enum { SUFFIX_ROOM = 24 };
    uint8_t *text = allocate(cx, stem.size + SUFFIX_ROOM, 1);
    span name = stem;
    while (text && name_index_find(listed, name) != SIZE_MAX) {
        int size = snprintf((char *)put_span(text, stem), SUFFIX_ROOM, "#%zu", ++*number);
        name = (span){stem.size + (size_t)size, text};
    }
    return name;
}

/* Settles the tensors of one name, which have the ranks from `start` to `end`. */
static void settle_alike(context *cx, document *doc, const name_index *listed, size_t start,
                         size_t end) {
    bool is_taken = false;
    for (size_t rank = start; rank < end; rank++) {
        is_taken |= !document_tensor(doc, listed->order[rank])->name_yields;
    }
    size_t number = 1;
    for (size_t rank = start; rank < end && !failed(cx); rank++) {
        tensor *t = document_edit(doc, listed->order[rank]);
        if (t->name_yields && is_taken) {
            t->name = numbered(cx, listed, t->name, &number);
        }
        is_taken = true;
    }
}

bool document_settle_names(context *cx, document *doc) {
    size_t count = document_count(doc);
    bool any_yields = false;
    for (size_t i = 0; i < count; i++) {
        any_yields |= document_tensor(doc, i)->name_yields;
    }
    span *names = any_yields ? allocate(cx, count, sizeof *names) : NULL;
    for (size_t i = 0; names && i < count; i++) {
        names[i] = document_tensor(doc, i)->name;
    }
    name_index listed;
    if (!names || !name_index_build(cx, &listed, names, count, sizeof *names)) {
        return !failed(cx);
    }
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && span_equal(names[listed.order[end]], names[listed.order[start]])) {
            end++;
        }
        settle_alike(cx, doc, &listed, start, end);
    }
    return !failed(cx);
}

void document_focus(context *cx, const document *doc, const tensor *t) {
    cx->job->focus.subject = !doc->is_set || !t->is_named ? NULL
                             : t->listed_name             ? t->listed_name
                                                          : &t->name;
    source_focus(cx, t->origin);
}

span tensor_name(const tensor *t) {
    return t->is_named ? t->name : span_of("tensor");
}

span tensor_listed_name(const tensor *t) {
    return t->listed_name ? *t->listed_name : tensor_name(t);
}

static phrase list_names(const document *doc, span (*name_of)(const tensor *t)) {
    phrase names = {{0}};
    size_t count = document_count(doc);
    size_t shown = 0;
    for (; shown < count && strlen(names.text) < sizeof names.text * 2 / 3; shown++) {
        phrase_list(&names, quote(name_of(document_tensor(doc, shown))).text);
    }
    if (shown < count) {
        phrase_add(&names, " and %" PRIu64 " more", count - shown + doc->unlisted);
    }
    return names;
}

phrase document_names(const document *doc) {
    return list_names(doc, tensor_name);
}

phrase document_listed_names(const document *doc) {
    return list_names(doc, tensor_listed_name);
}

bool metadata_add(context *cx, document *doc, span key, span value) {
    metadatum entry = {.key = key, .value = value};
    return vector_add(cx, &doc->metadata, &entry, sizeof entry);
}

bool metadata_set(context *cx, document *doc, span key, span value) {
    metadatum entry = {key, value, .is_option = true};
    const metadatum *old = metadata_find(doc, key);
    if (old) {
        VECTOR_ITEMS(doc->metadata, metadatum)[old - metadata_at(doc, 0)] = entry;
    }
    return old || vector_add(cx, &doc->metadata, &entry, sizeof entry);
}

const metadatum *metadata_find(const document *doc, span key) {
    for (size_t i = 0; i < metadata_count(doc); i++) {
        if (span_equal(metadata_at(doc, i)->key, key)) {
            return metadata_at(doc, i);
        }
    }
    return NULL;
}
