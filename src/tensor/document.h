/* What every reader returns and every writer takes. */
#ifndef TENSOR_DOCUMENT_H
#define TENSOR_DOCUMENT_H

#include "base/scope.h"
#include "base/vector.h"
#include "tensor/signature.h"
#include "tensor/tensor.h"

/* Keys and values are UTF-8, as are tensors' names. */
typedef struct metadatum {
    span key;
    span value;
    bool is_option; /* set by an option, so no loss where the output has no place for it */
} metadatum;

/* Numbers in the input that its reader passes over. A diff cannot call them a match. */
typedef struct unread_part {
    span name;
    const char *why; /* a sentence that lasts as long as the job */
} unread_part;

typedef struct document {
    vector tensors;
    vector metadata;
    vector signatures; /* of a model */
    vector unread;     /* of unread_part */
    bool is_set;
    const void *envelope;        /* the message around the tensors, for a writer of the same kind */
    bool has_unknown_fields;     /* in the envelope */
    const char *envelope_extra;  /* what else only the envelope holds, for a warning; or NULL */
    uint64_t record_count;       /* in a file of records, whichever of them were taken */
    struct row_batches *batches; /* see batches.h; or NULL */

    /* See portions.h. Each is 0 for a set that is listed whole. */
    const struct set_portions *portions; /* `tensors` are then only a sample */
    uint64_t unlisted;                   /* tensors that no option wants, until selection */
    const struct portion_place *place;   /* of a portion */
} document;

static inline size_t document_count(const document *doc) {
    return VECTOR_COUNT(doc->tensors, tensor);
}

static inline bool document_has_several(const document *doc) {
    return document_count(doc) > 1 || doc->place;
}

static inline const tensor *document_tensor(const document *doc, size_t index) {
    return &VECTOR_ITEMS(doc->tensors, tensor)[index];
}

static inline tensor *document_edit(document *doc, size_t index) {
    return &VECTOR_ITEMS(doc->tensors, tensor)[index];
}

static inline size_t metadata_count(const document *doc) {
    return VECTOR_COUNT(doc->metadata, metadatum);
}

static inline const metadatum *metadata_at(const document *doc, size_t index) {
    return &VECTOR_ITEMS(doc->metadata, metadatum)[index];
}

/* The tensor's origin is the source in focus. */
bool document_add(context *cx, document *doc, const tensor *listed);

/* Notes in `doc` what else the envelope of one of its parts holds. */
void document_take_extras(context *cx, document *doc, const document *part);

/* A name may come many times. */
bool document_add_unread(context *cx, document *doc, span name, const char *why);

/* Adds #2, #3 and so on to the names that yield, where they are taken. */
bool document_settle_names(context *cx, document *doc);

/* Places errors in the origin of `t`. If it is one of a set, they and warnings name it. */
void document_focus(context *cx, const document *doc, const tensor *t);

/* Does that until the enclosing block ends. */
#define TENSOR_SCOPE(within, doc, t)                                                               \
    FOCUS_SCOPE(within);                                                                           \
    document_focus(focus_before.cx, doc, t)

/* Its name in a set. */
span tensor_name(const tensor *t);

/* The name that options know it by. */
span tensor_listed_name(const tensor *t);

/* Each lists such names, for an error. */
phrase document_names(const document *doc);
phrase document_listed_names(const document *doc);

bool metadata_add(context *cx, document *doc, span key, span value);

/* Replaces the value of `key`, or adds it, as an option does. */
bool metadata_set(context *cx, document *doc, span key, span value);

/* NULL if there is none. */
const metadatum *metadata_find(const document *doc, span key);

#endif
