/* The fields of a binary message at a glance, without its schema: what probes go by. */
#ifndef FORMAT_OUTLINE_H
#define FORMAT_OUTLINE_H

#include "base/context.h"
#include "protobuf/wire.h"

enum { OUTLINE_IDS = 32 };

/* Bit i stands for field i, and bit 0 for all from OUTLINE_IDS on. It covers the fields before any
 * fault. */
typedef struct outline {
    uint32_t of_type[WIRE_FIXED32 + 1];
    uint32_t all;
    wire_status end;
    context *cx;              /* whose cancel ends a walk early; or NULL */
    span extent[OUTLINE_IDS]; /* from a field's first appearance to its last; set only if it has one
                               */
} outline;

void outline_message(span bytes, outline *seen);

/* The same for a whole input, which may be long. */
void outline_input(context *cx, span bytes, outline *seen);

static inline bool outline_has(const outline *seen, uint32_t id, wire_type type) {
    return seen->of_type[type] >> id & 1;
}

/* Whether `matches` takes the bytes of some field `id`. */
bool outline_any(const outline *seen, uint32_t id, bool (*matches)(span bytes));

/* The bytes of the message's last field `id`; empty if there is none. */
span wire_last_bytes(span bytes, uint32_t id);

#endif
