/* A document that an operation reads: detected, listed and selected, and loaded a tensor at a time.
 */
#ifndef READ_OPENED_H
#define READ_OPENED_H

#include "format/format.h"
#include "read/request.h"

/* A value that was given for a tensor by its name, or by a pattern. */
typedef struct own_value {
    const option_value *value;
    bool is_by_name;
    struct own_value *next;
} own_value;

typedef enum selector_kind { SELECTS_FLOATS, SELECTS_INTEGERS, SELECTOR_KINDS } selector_kind;

/* See tensor/ragged.h. */
typedef struct ragged_column {
    size_t values, lengths; /* among the document's tensors */
    const dtype *type;      /* of the values as they are stored; NULL if nothing depends on it */
    tensor listed_lengths;  /* which stays, while that in the document is loaded and cut */
    const option_value *lengths_dtype; /* as it was given for them; or NULL */
    const option_value *pad;
} ragged_column;

/* What selection has found of one tensor. */
typedef struct chosen_tensor {
    own_value *own;
    ragged_column *column; /* that it is the values or the lengths of; or NULL */
    bool is_lengths;
    /* A column that is padded is ragged no more, and its lengths have left the document. */
    const ragged_column *padded;
} chosen_tensor;

/* Start with opened_start. It must not move. */
typedef struct opened {
    context *cx;
    const options *options;
    read_request request; /* of the options, unless the operation knows better */
    reading reading;      /* its format is NULL for a document that was built */
    document doc;
    chosen_tensor *chosen;                           /* for each tensor */
    const option_value *(*of_kinds)[SELECTOR_KINDS]; /* of each option, the last; or NULL */

    const source *bytes; /* with all wrappers off */
    span field, stem;    /* what a form and its file's name call it; may be empty */
    span file_name;      /* under combine=files, what its tensors' names start with; may be empty */
    bool is_whole_input; /* the only file or folder that was given, and with no field */
    struct opened *parts; /* the documents that it is merged from */
    size_t part_count;
    struct opened *columns; /* under `stack`: the tensors that its one is made of; else NULL */
    bool is_one_of_several; /* among those of a merged set */
    bool is_in_inflated_body;
    bool may_lack_path; /* the option `path` may be meant for the other side of a diff */
} opened;

/* The options must be complete. */
static inline opened opened_start(context *cx, const options *chosen) {
    return (opened){.cx = cx, .options = chosen, .request = read_request_of(chosen)};
}

/* A copy that only loads tensors, and allocates their values from `cx`. */
static inline opened opened_in(const opened *o, context *cx) {
    opened copy = *o;
    copy.cx = cx;
    return copy;
}

static inline combine_style opened_combines(const opened *o) {
    return (combine_style)option_choice(o->options, OPTION_COMBINE);
}

static inline bool opened_is_lengths(const opened *o, size_t index) {
    return o->chosen[index].is_lengths;
}

/* The format that was read: of a merged document, that of its first part. NULL while unknown. */
static inline const format *opened_format(const opened *o) {
    while (o->part_count) {
        o = o->parts;
    }
    return o->reading.format;
}

#endif
