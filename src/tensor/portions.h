/* What a reader offers in place of a list, if each of its records has tensors of its own and there
 * are too many to list at once. A portion of the set is the tensors of some records in a row. */
#ifndef TENSOR_PORTIONS_H
#define TENSOR_PORTIONS_H

#include "tensor/batches.h"
#include "tensor/document.h"

/* What the tensors of a small record take, besides their values, once they are listed and loaded.
 */
enum { LISTED_RECORD_BYTES = 1024 };

/* So many are always listed at once, and do not count against max_tensor. */
enum { FEW_RECORDS = 4096 };

typedef struct set_portions {
    uint64_t records;
    /* Adds the tensors of the records at the cursor to `doc`, and moves that on. */
    bool (*list)(context *cx, const struct set_portions *self, batch_limit limit, batch_cursor *at,
                 document *doc);
} set_portions;

/* Where the tensors of a document lie in the set that they are a portion of. */
typedef struct portion_place {
    uint64_t tensors_before;
    bool is_last;
    const tensor *first; /* of the set, with no values; NULL until it has been loaded */
} portion_place;

static inline uint64_t document_tensors_before(const document *doc) {
    return doc->place ? doc->place->tensors_before : 0;
}

static inline bool document_ends_set(const document *doc) {
    return !doc->place || doc->place->is_last;
}

/* The first tensor of the whole set. It may lack its values. */
static inline const tensor *document_first(const document *doc) {
    return doc->place && doc->place->first ? doc->place->first : document_tensor(doc, 0);
}

#endif
