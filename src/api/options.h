/* The options of a conversion, parsed by their table. */
#ifndef API_OPTIONS_H
#define API_OPTIONS_H

#include "format/format.h"

typedef enum option_id {
    OPTION_FROM,
    OPTION_TO,
    OPTION_DTYPE,
    OPTION_SHAPE,
    OPTION_CAST,
    OPTION_TENSOR,
    OPTION_CHECK,
    OPTION_STRICT,
    OPTION_STORAGE,
    OPTION_LAYOUT,
    OPTION_INT64,
    OPTION_PRETTY,
    OPTION_NAME,
    OPTION_MODEL,
    OPTION_MODEL_VERSION,
    OPTION_SIGNATURE,
    OPTION_BINARY,
    OPTIONS
} option_id;

/* One value of dtype, shape or cast. */
typedef struct tensor_option {
    option_id id;
    bool has_name; /* else it is for all tensors that have none of their own */
    span name;
    int32_t dtype;
    shape shape;
} tensor_option;

typedef struct options {
    bool is_given[OPTIONS];
    span text[OPTIONS];
    uint8_t choice[OPTIONS]; /* the index among the option's values */
    const format *from, *to;
    vector per_tensor;
} options;

bool options_set(context *cx, options *chosen, const char *name, const char *value);

/* The format that `name` names, or a bad_option. */
const format *options_find_format(context *cx, option_id id, span name);

/* For an option with two values: whether it has the second. */
static inline bool option_is_switched(const options *chosen, option_id id) {
    return chosen->choice[id] != 0;
}

#endif
