/* One value of a list: reading it as the tensor's dtype, or finding that dtype. */
#ifndef VALUES_LEAF_H
#define VALUES_LEAF_H

#include "tensor/tensor.h"
#include "json/value.h"

typedef struct leaf_reader {
    const dtype *type;
    bool null_is_nan, strings_are_base64; /* as in list_source */
    bool is_inferred;     /* `type` is a guess, and only values that would suggest it are taken */
    bool has_lost_digits; /* to an inferred float32, and the warning is given */
    bool has_words;       /* strings other than "NaN" and the like were read */
    int32_t decimals;     /* as in tensor_hints */
    const dtype *retry;   /* a value needs this dtype, so the lists must be read again */
} leaf_reader;

/* Whether a number that outruns its float32 must come to leaf_store, for the warning. */
static inline bool leaf_watches_digits(const leaf_reader *leaves) {
    return leaves->is_inferred && leaves->type->value == DTYPE_FLOAT32 && !leaves->decimals &&
           !leaves->has_lost_digits;
}

/* The bytes that one leaf takes in memory; for a complex dtype that is one part. */
size_t leaf_size(const dtype *type);

/* Stores the value of `token`, which was just read, as the leaf at `index`. False without an error
 * asks for the retry. */
bool leaf_store(leaf_reader *leaves, json *j, const json_token *token, uint64_t index, void *out);

#endif
