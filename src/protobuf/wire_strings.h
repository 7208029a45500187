/* Long lists of bytes in binary, such as string_val, a run of fields at a time. */
#ifndef PROTOBUF_WIRE_STRINGS_H
#define PROTOBUF_WIRE_STRINGS_H

#include "output/plan.h"
#include "protobuf/message.h"

/* A list of bytes whose tag is one byte. */
static inline bool field_has_string_runs(const field *f) {
    return f->type == PROTOBUF_C_TYPE_BYTES && field_repeats(f) && f->id < 16;
}

/* Passes some of the short fields of bytes that *rest starts with, if their tag is this one byte.
 * Returns how many: few enough for a loop that heeds a cancel. */
size_t wire_pass_strings(span *rest, uint8_t tag);

/* Appends the items of such a field that *rest starts with, and moves past them. It stops before a
 * long one, and before anything else. */
bool wire_read_strings(context *cx, message *m, const field *f, span *rest);

/* Takes the short strings that the `count` start with, and returns how many. Adds their size as
 * fields to *size, and writes them if there is a plan, which may borrow `strings`. */
size_t wire_write_strings(plan *out, const field *f, const span *strings, size_t count,
                          uint64_t *size);

#endif
