/* Passing over JSON values, so that keys may come in any order and only what is wanted is read. */
#ifndef JSON_SKIM_H
#define JSON_SKIM_H

#include "json/lexer.h"

/* What skimming learned of a value. */
typedef struct json_extent {
    const uint8_t *at; /* NULL for a member that is absent */
    uint64_t most;     /* it has no more scalars than this, at any depth */
    bool is_null;
    bool has_reals;   /* a point or a letter outside strings */
    bool has_strings; /* keys too */
} json_extent;

static inline bool json_given(const json_extent *value) {
    return value->at && !value->is_null;
}

/* Finds a value's end by its brackets, at memory speed. It checks almost nothing inside. */
bool json_skim(json *j, json_extent *value);

/* Passes over a value that nothing will read, and checks its syntax. */
bool json_skip(json *j);

/* After a failure to read `content`: if its syntax is broken, makes that the error. A fault of
 * syntax throws skimming off, so the first one is the cause of whatever was reported. */
void json_blame_syntax(context *cx, span content);

/* Whether the next value is an object, and if so its first key, which is empty for {}. */
bool json_first_key(const json *j, span *key);

#endif
