/* Parts of a tensor whose values may be deferred, so that it is looked at without being held. */
#ifndef TENSOR_WINDOW_H
#define TENSOR_WINDOW_H

#include "tensor/tensor.h"

enum { WINDOW_VALUES = 1 << 20 };

/* Start with {cx, whole}, and close it. */
typedef struct windows {
    context *cx;
    const tensor *whole;
    uint8_t *memory;
    size_t memory_bytes;
    tensor part; /* the last that was asked for; it has a count but no shape */
} windows;

/* Sets `part` to WINDOW_VALUES from `start`, or to the rest if that is less. */
bool windows_show(windows *w, uint64_t start);

void windows_close(windows *w);

/* Room for one element, and for working it out. */
typedef struct element_room {
    _Alignas(16) uint8_t bytes[64];
} element_room;

/* A tensor of only the element at `index`, which may lie in `room`. */
tensor tensor_element(context *cx, const tensor *t, uint64_t index, element_room *room);

#endif
