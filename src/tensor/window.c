#include "tensor/window.h"

#include "tensor/deferred.h"

/* A short list stays short. Its last value repeats, but its last message does not. */
static tensor part_in_memory(const tensor *t, uint64_t start, uint64_t count) {
    tensor part = {.dtype = t->dtype, .count = count};
    if (t->stored && (start < t->stored || !dtype_holds_messages(t->dtype))) {
        start = least(start, t->stored - 1);
        part.stored = least(t->stored - start, count);
        part.data = (const uint8_t *)t->data + (size_t)start * tensor_element_size(t->dtype);
    }
    return part;
}

bool windows_show(windows *w, uint64_t start) {
    const tensor *t = w->whole;
    size_t count = (size_t)least(WINDOW_VALUES, t->count - start);
    if (!t->deferred) {
        w->part = part_in_memory(t, start, count);
        return !failed(w->cx);
    }
    size_t width = tensor_element_size(t->dtype);
    size_t step = (size_t)least(deferred_window(t->deferred), WINDOW_VALUES);
    if (!w->memory) { /* the last step needs its room after the values of the others */
        size_t most = (size_t)least(WINDOW_VALUES, t->count);
        w->memory_bytes =
            (most - (size_t)least(step, most)) * width + deferred_window_bytes(t->deferred, most);
        w->memory = allocate(w->cx, w->memory_bytes, 1);
    }
    for (size_t done = 0; done < count && !failed(w->cx); done += step) {
        deferred_make_window(w->cx, t->deferred, start + done, (size_t)least(step, count - done),
                             w->memory + done * width);
    }
    w->part = (tensor){.dtype = t->dtype, .count = count, .stored = count, .data = w->memory};
    return !failed(w->cx);
}

void windows_close(windows *w) {
    if (w->memory) {
        arena_release(&w->cx->memory, w->memory, w->memory_bytes);
    }
}

tensor tensor_element(context *cx, const tensor *t, uint64_t index, element_room *room) {
    if (!t->deferred) {
        return part_in_memory(t, index, 1);
    }
    /* After a cancel it is zero, or an empty string. */
    bool is_made = deferred_make_window(cx, t->deferred, index, 1, room->bytes);
    return (tensor){.dtype = t->dtype, .count = 1, .stored = is_made, .data = room->bytes};
}
