/* What the JSON formats share: tensors whose values are lists, and string metadata. */
#ifndef FORMAT_JSON_PARTS_H
#define FORMAT_JSON_PARTS_H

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

/* Adds a tensor that loads from a copy of `source`. `t` has its name and place, and may have a
 * `load` of its own. */
bool listed_add(const reading *r, tensor *t, const listed_tensor *source);

/* Reads the dtype and the shape, or takes the options'. *declared is NULL if there is no shape. */
bool listed_read_header(context *cx, tensor *t, const tensor_hints *hints, shape *room,
                        const shape **declared);

/* Puts the tensor's path in front of the error's. */
bool listed_blame(context *cx, const tensor *t, const listed_tensor *source);

/* Reads the string at `value`, if it is given, as the name of `t`. */
bool listed_read_name(const json *j, const json_extent *value, tensor *t);

/* Of two keys that mean the same, the index of the one that is there. Fails if both are. */
bool json_choose_member(const json *j, const char *const *names, const json_extent *members,
                        size_t first, size_t second, size_t *chosen);

/* Checks the syntax of a member that has no place in a document, and warns unless it is empty. */
bool json_drop_member(const json *j, const json_extent *value, const char *what);

/* Reads the string or number at `value`, if it is given, as the metadata `key`. */
bool metadata_read_member(const reading *r, const json *j, const json_extent *value,
                          const char *key);

/* An object from keys to strings. */
bool metadata_read_object(const reading *r, json *j);
void metadata_write_object(json_out *out, const document *doc);

/* Writes the metadata `key`, if there is such, as the member `name`. */
void metadata_write_member(json_out *out, const document *doc, const char *key, const char *name);

#endif
