#include "base/vector.h"

uint8_t *vector_enlarge(context *cx, vector *list, uint64_t bytes) {
    /* Half as much again keeps appends linear, and wastes less of the budget than doubling. */
    uint64_t wanted = greatest(saturating_add(list->size, bytes), list->capacity / 2 * 3);
    size_t capacity = saturating_size(saturating_add(wanted, 64));
    uint8_t *data = cx->job->error.is_final || !may_go_on(cx)
                        ? NULL
                        : arena_grow(&cx->memory, list->data, list->capacity, capacity);
    if (!data) {
        report_no_memory(cx, capacity - list->capacity);
        return NULL;
    }
    list->data = data;
    list->capacity = capacity;
    return data + list->size;
}
