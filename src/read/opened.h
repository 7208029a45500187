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
} opened;

#endif
