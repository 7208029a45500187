/* A document that an operation reads: detected, listed and selected, and loaded a tensor at a time.
 */
#ifndef READ_OPENED_H
#define READ_OPENED_H

#include "format/format.h"

/* The values of options that were given for one tensor by its name. */
typedef struct own_value {
    const option_value *value;
    const struct own_value *next;
} own_value;

/* Start with {cx, options}. It must not move. */
typedef struct opened {
    context *cx;
    const options *options;
    reading reading; /* its format is NULL for a document that was built */
    document doc;
    const own_value **own; /* for each tensor */
    bool only_lists; /* no value is wanted, so numbers are skipped, or else dropped uncharged */

    const source *bytes;  /* with all wrappers off */
    span field, stem;     /* what a form and its file's name call it; may be empty */
    struct opened *parts; /* the documents that it is merged from */
    size_t part_count;
    bool is_in_inflated_body;
} opened;

/* The format that was read: of a merged document, that of its first part. NULL while unknown. */
static inline const format *opened_format(const opened *o) {
    while (o->parts) {
        o = o->parts;
    }
    return o->reading.format;
}

#endif
