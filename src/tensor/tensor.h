/* A tensor: a view of values that the input or the arena owns. */
#ifndef TENSOR_TENSOR_H
#define TENSOR_TENSOR_H

#include "number/run.h"
#include "tensor/dtype.h"
#include "tensor/encoding.h"
#include "tensor/shape.h"

/* In the order of the option's values. */
typedef enum storage { STORAGE_KEEP, STORAGE_CONTENT, STORAGE_FIELDS } storage;

/* How much of a tensor is wanted. A reader may always load all of it. */
typedef enum load_extent {
    LOAD_ALL,
    /* A slice will follow. `load` may leave what it would do to each number, such as checking it,
     * to the tensor's `finish`, which is then called on the part. */
    LOAD_PART,
    LOAD_SHAPE /* `load` may stop at the dtype and the shape, and set `lacks_values` */
} load_extent;

/* A value of the option `missing`; see holes.h. */
typedef struct missing_hint {
    const char *given; /* as "missing=x:0"; NULL if there is none */
    span value;
    bool is_bare; /* it has no NAME */
} missing_hint;

/* What the options supply where the input lacks it. */
typedef struct tensor_hints {
    int32_t dtype;      /* an enum value, or 0 */
    const shape *shape; /* or NULL; may have one -1 */
    bool check;         /* false: take a TensorProto as it is, and find no values */
    load_extent wanted;
    const char *dtype_given, *shape_given; /* those two options as they were given; or NULL */
    bool may_be_cast, may_be_reshaped;     /* no option does that yet, so an error may advise it */

    /* For a tensor with no dtype of its own, where `dtype` is 0; see infer.h. Each may be 0. */
    int32_t fallback; /* its dtype, with no warning */
    int32_t decimals; /* the dtype for its decimals if that keeps them, else float64; no warning */
    int32_t cast;     /* what its decimals will be cast to, so that they are rounded only once */
    bool wants_float64; /* for its decimals, since the output is text that records no dtype */

    /* By what the tensor turns out to hold, since a selector may name a kind. */
    missing_hint missing_floats, missing_integers, missing_others;
    /* Likewise the value of `pad`, for lists of unequal length. Each may be NULL. */
    const span *pad_floats, *pad_integers, *pad_bools, *pad_text;

    /* The format that the tensor is written in with no transform on the way; else NULL. */
    const struct format *passes_to;
} tensor_hints;

/* The dtype for a tensor that has none of its own, or 0. */
static inline int32_t hinted_dtype(const tensor_hints *hints) {
    return hints->dtype ? hints->dtype : hints->fallback;
}

typedef enum label_role {
    LABEL_DESCRIBES,
    LABEL_IDENTIFIES, /* the tensor's name changes each time that the same model is saved */
    LABEL_SOURCE      /* the tensor is the list of the others' names and labels */
} label_role;

/* The way to a second name that a tensor has for people. Finding it may open another file, so that
 * is left until it is needed. */
typedef struct label_finder {
    span (*find)(const struct label_finder *self); /* UTF-8; empty if there is none */
    label_role role;
} label_finder;

typedef struct tensor tensor;

struct tensor {
    span name;
    bool is_named;
    bool is_named_by_fit;        /* so that its name is no step in an error's path */
    int32_t fallback;            /* the dtype that the model of `fit` takes here; or 0 */
    const uint8_t *at;           /* its place in the input */
    const struct source *origin; /* the input, or the part of it, that it was listed from */
    const span *listed_name;   /* before `rename`, and so in options; NULL unless it was renamed */
    const label_finder *label; /* or NULL */

    /* A reader only lists its tensors; `load` fills in the rest for those that are selected. It may
     * be called again, on a copy of the tensor as it was listed. */
    bool (*load)(context *cx, tensor *t, const tensor_hints *hints);
    const void *reader_data; /* whatever `load` needs to find the values */

    const dtype *dtype;
    const dtype *looks_like;  /* as listed, with no dtype: one of the kind of its values; or NULL */
    const encoding *encoding; /* what the file holds in place of values of the dtype; or NULL */
    shape shape;
    uint64_t count;
    uint64_t stored; /* elements in `data`; a short list stands for `count` */
    /* Numbers (bools 0 or 1, the spare bits of a byte 0), spans, or pointers to messages. */
    const void *data;
    const struct deferred *deferred; /* in place of `data`, which is then NULL; see deferred.h */
    bool (*finish)(context *cx, tensor *t); /* see LOAD_PART; or NULL */
    /* Of a ragged column (see ragged.h), once loaded: the document's tensor that has its lengths.
     */
    const tensor *row_lengths;
    uint64_t first_row; /* of a batch (see batches.h): where it lies along the whole's first axis */

    /* The TensorProto that it came from, and where that held the values; else NULL and KEEP. */
    void *proto;
    storage proto_storage;

    /* Where `load` failed only for missing values: a value of `missing` that would fill them. */
    const char *wanted_filling;

    bool name_yields; /* tenconv made it, or it may repeat: if it is taken, it gets #2, then #3 */
    /* A reader that makes lengths lists them right after their values and sets this, which saves
     * adding them up. Otherwise loading sets it. */
    bool is_row_lengths;
    bool is_borrowed; /* its values, or what they are worked out from, are bytes of the input */
    bool lacks_dtype; /* as listed: it is known to have none of its own */
    bool is_ref;
    bool is_inferred; /* the dtype is a guess from the values: neither its own, nor a hint's */
    bool is_sample;   /* a short list by design, which is worth no warning */
    bool is_changed;  /* `proto` no longer says what the tensor holds */
    bool lacks_values;
    bool may_finish_later; /* set before `load`, for tensor_take_bytes: not all values are wanted */
};

/* Sets the dtype from an enum value that is valid. */
void tensor_set_dtype(tensor *t, int32_t value);

/* Makes it a float32 tensor whose file holds that in place of the values. */
void tensor_set_encoding(tensor *t, const encoding *how);

/* Checks the shape and sets it, with the count. */
bool tensor_set_shape(context *cx, tensor *t, shape form, const uint8_t *at);

/* The same with a copy of `dims`. */
bool tensor_set_dims(context *cx, tensor *t, const int64_t *dims, size_t rank, const uint8_t *at);

static inline bool tensor_set_length(context *cx, tensor *t, uint64_t length) {
    return tensor_set_dims(cx, t, &(int64_t){(int64_t)length}, 1, NULL);
}

/* Takes `bytes` as all the values of a tensor whose fixed-size dtype and shape are set. `what`
 * names them in errors. */
bool tensor_take_bytes(context *cx, tensor *t, span bytes, const char *what);

/* Whether any of the bytes has one of these bits. */
bool any_byte_has(span bytes, uint8_t bits);

/* For values of less than a byte whose other bits may be set. It copies them only if some are. */
bool tensor_clear_spare_bits(context *cx, tensor *t);

/* may_go_on for a loop over values, which asks only at every so many. */
static inline bool may_go_on_at(context *cx, uint64_t index) {
    return index % (1 << 16) != 0 || may_go_on(cx);
}

/* What an element takes in a tensor's `data`. */
static inline size_t tensor_element_size(const dtype *type) {
    return dtype_size(type)            ? dtype_size(type)
           : type->kind == KIND_STRING ? sizeof(span)
                                       : sizeof(void *);
}

/* Whether they are a part of what is being read, and no copy. */
static inline bool bytes_are_input(const context *cx, span bytes) {
    return (uintptr_t)bytes.data - (uintptr_t)cx->job->focus.input.data < cx->job->focus.input.size;
}

/* The values of a fixed-size dtype. */
number_run tensor_numbers(const tensor *t);

/* Element `index` of a string tensor, present or not. */
span tensor_string(const tensor *t, uint64_t index);

/* Writes out all `count` numbers or spans, present or not, and returns `out`. */
void *tensor_copy_values(const tensor *t, void *out);

/* Gives a short list all its numbers or strings, if max_tensor has room for them. */
bool tensor_expand(context *cx, tensor *t);

/* "[1][2]": the position of element `index`, in the whole tensor if this is a batch. */
phrase tensor_position(const tensor *t, uint64_t index);

#endif
