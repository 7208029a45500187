#include "tensor/document.h"

bool document_add(context *cx, document *doc, const tensor *listed) {
    return vector_add(cx, &doc->tensors, listed, sizeof *listed);
}

void document_focus(context *cx, const document *doc, const tensor *t) {
    cx->subject = t && doc->is_set && t->is_named ? &t->name : NULL;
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

metadatum *metadata_find(const document *doc, const char *key) {
    for (size_t i = 0; i < metadata_count(doc); i++) {
        if (span_is(metadata_at(doc, i)->key, key)) {
            return metadata_at(doc, i);
        }
    }
    return NULL;
}

const metadatum *metadata_take(const document *doc, const char *key) {
    metadatum *entry = metadata_find(doc, key);
    if (entry) {
        entry->is_written = true;
    }
    return entry;
}
