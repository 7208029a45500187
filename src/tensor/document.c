#include "tensor/document.h"

#include "source/source.h"

bool document_add(context *cx, document *doc, const tensor *listed) {
    tensor added = *listed;
    added.origin = cx->source;
    return vector_add(cx, &doc->tensors, &added, sizeof added);
}

void document_focus(context *cx, const document *doc, const tensor *t) {
    cx->subject = doc->is_set && t->is_named ? &t->name : NULL;
    source_focus(cx, t->origin);
}

span tensor_name(const tensor *t) {
    return t->is_named ? t->name : span_of("tensor");
}

phrase document_names(const document *doc) {
    phrase names = {{0}};
    size_t count = document_count(doc);
    size_t shown = 0;
    for (; shown < count && strlen(names.text) < sizeof names.text * 2 / 3; shown++) {
        phrase_list(&names, quote(tensor_name(document_tensor(doc, shown))).text);
    }
    if (shown < count) {
        phrase_add(&names, " and %zu more", count - shown);
    }
    return names;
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
