/* How deep messages may lie inside each other, in any syntax. */
#ifndef PROTOBUF_DEPTH_H
#define PROTOBUF_DEPTH_H

#include "base/context.h"

enum { MAX_MESSAGE_DEPTH = 100 };

/* The count starts at the root, and once more where a dialect says so. */
typedef struct message_depth {
    unsigned levels;
    bool has_restarted;
} message_depth;

/* The depth that a reader is given: above 0, the count has restarted already. */
static inline message_depth depth_at(unsigned levels) {
    return (message_depth){levels, levels != 0};
}

static inline bool depth_check(context *cx, unsigned levels, const uint8_t *at) {
    return levels <= MAX_MESSAGE_DEPTH ||
           reject(cx, TENCONV_TOO_LARGE, at,
                  "protobuf messages are nested more than %d deep, which is a fixed limit",
                  MAX_MESSAGE_DEPTH);
}

#endif
