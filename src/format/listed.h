/* Tensors whose values are JSON lists, as the JSON formats give them. */
#ifndef FORMAT_LISTED_H
#define FORMAT_LISTED_H

#include "format/format.h"
#include "values/list.h"
#include "json/value.h"

/* A tensor as a document gives it. Nothing of it is read until it is loaded. */
typedef struct listed_tensor {
    list_source list;
    const uint8_t *dtype_at, *shape_at; /* NULL where they are not given */
    const char *dtype_key;
    bool takes_open_dim; /* its shape may have a -1 */
    /* The path to its object or its values: `parent`, then `index` unless that is SIZE_MAX. */
    span parent;
    size_t index;
    bool is_under_name; /* and then its name */
    span raw;           /* oip's binary data */
} listed_tensor;

static inline const uint8_t *json_place(const json_extent *value) {
    return json_given(value) ? value->at : NULL;
}

/* Adds a tensor that loads from a copy of `listed`. `t` has its name and place, and may have a
 * `load` of its own. */
bool listed_add(const reading *r, tensor *t, const listed_tensor *listed);

/* The `load` that listed_add gives a tensor that has none. */
bool listed_load(context *cx, tensor *t, const tensor_hints *hints);

/* Reads the dtype and the shape, or takes the options'. *declared is NULL if there is no shape. */
bool listed_read_header(context *cx, tensor *t, const tensor_hints *hints, shape *room,
                        const shape **declared);

/* Puts the tensor's path in front of the error's. */
bool listed_blame(context *cx, const tensor *t, const listed_tensor *listed);

/* Reads the string at `value`, if it is given, as the name of `t`. */
bool listed_read_name(const json *j, const json_extent *value, tensor *t);

#endif
