/* What a safetensors header says of one tensor. */
#ifndef FORMAT_SAFETENSORS_ENTRY_H
#define FORMAT_SAFETENSORS_ENTRY_H

#include "tensor/shape.h"
#include "json/lexer.h"
#include "json/out.h"

typedef struct safetensors_entry {
    span name;
    const uint8_t *at;
    span dtype;
    shape shape;
    uint64_t begin, end;
    const uint8_t *data;
} safetensors_entry;

/* Reads the object at `j` into the dtype, the shape and the offsets. `at` is set already. */
bool safetensors_read_entry(json *j, safetensors_entry *e);

void safetensors_write_entry(json_out *out, const char *label, shape form,
                             const int64_t offsets[2]);

#endif
