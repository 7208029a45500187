/* A job's answer as jansson's values. */
#ifndef COMMON_ANSWER_JSON_H
#define COMMON_ANSWER_JSON_H

#include <jansson.h>

#include "tenconv.h"

/* Reads the answer to its end. `flags`, `error` and the result are as json_loads has them. */
json_t *answer_as_json(tenconv_job *job, size_t flags, json_error_t *error);

#endif
