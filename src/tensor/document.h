/* What every reader returns and every writer takes. */
#ifndef TENSOR_DOCUMENT_H
#define TENSOR_DOCUMENT_H

#include "base/vector.h"
#include "tensor/tensor.h"

/* Keys and values are UTF-8, as are tensors' names. */
typedef struct metadatum {
    span key;
    span value;
    bool is_option;  /* set by an option, so no loss where the output has no place for it */
    bool is_written; /* a writer took it */
} metadatum;

typedef struct document {
    vector tensors;
    vector metadata;
    bool is_set;
    void *envelope; /* the message around the tensors, until a writer of the same kind takes it */
    bool has_unknown_fields; /* in the envelope */
    bool has_output_filter;  /* likewise */
} document;

static inline size_t document_count(const document *doc) {
    return VECTOR_COUNT(doc->tensors, tensor);
}

static inline tensor *document_tensor(const document *doc, size_t index) {
    return &VECTOR_ITEMS(doc->tensors, tensor)[index];
}

static inline size_t metadata_count(const document *doc) {
    return VECTOR_COUNT(doc->metadata, metadatum);
}

static inline metadatum *metadata_at(const document *doc, size_t index) {
    return &VECTOR_ITEMS(doc->metadata, metadatum)[index];
}

bool document_add(context *cx, document *doc, const tensor *listed);

/* Makes errors and warnings name `t`, if it is one of a set; NULL ends that. */
void document_focus(context *cx, const document *doc, const tensor *t);

/* Its name in a set. */
span tensor_name(const tensor *t);

/* Lists the tensors' names, for an error. */
phrase document_names(const document *doc);

bool metadata_add(context *cx, document *doc, span key, span value);

/* NULL if there is none. */
metadatum *metadata_find(const document *doc, const char *key);

/* metadata_find for a writer: marks the entry as written. */
const metadatum *metadata_take(const document *doc, const char *key);

#endif
