/* Finds the values of a listed tensor, checks them against the options, and transforms them. */
#ifndef READ_LOAD_H
#define READ_LOAD_H

#include "read/opened.h"

/* What a tensor is loaded for. {0} is to look at its values. */
typedef struct purpose {
    const format *to;   /* it will be written in this */
    load_extent wanted; /* LOAD_SHAPE drops numbers that a reader gave all the same, uncharged */
    int32_t decimals;   /* as in tensor_hints */
    bool lists_holes;   /* missing values that cannot be filled will be listed, and be no error */
    struct batch_part *part; /* if it is only a batch of the tensor's rows; else NULL */
    bool streams;            /* its numbers may stay deferred, though there is no `to` */
} purpose;

/* Loads `t`, which is the tensor at `index` as it was listed, or a copy of it. */
bool opened_load(const opened *o, size_t index, purpose aim, tensor *t);

/* What the options tell its reader. */
tensor_hints opened_hints(const opened *o, size_t index, purpose aim);

/* Whether its options work row by row. `stored` is its dtype before them. */
bool opened_loads_in_batches(const opened *o, size_t index, const dtype *stored);

/* Loads every tensor in place. */
bool opened_load_all(opened *o, purpose aim);

/* The error for `what`, which cannot be done under check=false. */
bool refuse_unchecked(context *cx, const char *what);

/* Whether `t` is written as the TensorProto that it came from. */
bool opened_passes(const opened *o, const format *to, const tensor *t);

#endif
