/* What the top-level keys of a JSON object say of its format. */
#ifndef FORMAT_KEY_SURVEY_H
#define FORMAT_KEY_SURVEY_H

#include "json/lexer.h"

/* The places are those of values, or NULL. */
typedef struct key_survey {
    /* A key other than "dtype" detects a format. The survey stops there. */
    bool has_format;
    bool is_whole; /* it reached the closing brace */
    bool has_dtype;
    bool has_shape; /* or "dims" */
    bool has_list;
    const uint8_t *error, *examples, *results; /* of servers' bodies that hold no tensors */
    json_token misspelt;                       /* the first key that is one edit from `meant` */
    const char *meant;                         /* a key that detects a format, or NULL */
} key_survey;

/* Leaves no warning, and no error unless it is final. All is false if `j` is not at an object. */
key_survey survey_keys(json j);

static inline bool has_detecting_key(const key_survey *found) {
    return found->has_format || found->has_dtype || found->error || found->examples ||
           found->results;
}

/* Whether it can only be an object from names to values. */
static inline bool is_plain_object(const key_survey *found) {
    return found->is_whole && found->has_list && !has_detecting_key(found) && !found->meant &&
           !found->has_shape;
}

#endif
