/* Bytes that grow in the arena; also a list of items of one type. Start with {0}. */
#ifndef BASE_VECTOR_H
#define BASE_VECTOR_H

#include "base/context.h"

typedef struct vector {
    uint8_t *data;
    size_t size; /* bytes */
    size_t capacity;
} vector;

#define VECTOR_ITEMS(list, type) ((type *)(void *)(list).data)
#define VECTOR_COUNT(list, type) ((list).size / sizeof(type))

uint8_t *vector_enlarge(context *cx, vector *list, uint64_t bytes);

/* The end of the vector, with room for `bytes` after it; or NULL. Earlier pointers go stale. */
static inline uint8_t *vector_room(context *cx, vector *list, uint64_t bytes) {
    return bytes < list->capacity - list->size ? list->data + list->size
                                               : vector_enlarge(cx, list, bytes);
}

/* Keeps what was written into the room, up to `end`. */
static inline void vector_keep(vector *list, const uint8_t *end) {
    list->size = (size_t)(end - list->data);
}

static inline bool vector_add(context *cx, vector *list, const void *bytes, size_t size) {
    uint8_t *room = vector_room(cx, list, size);
    if (room) {
        vector_keep(list, put_span(room, (span){size, bytes}));
    }
    return room != NULL;
}

static inline span vector_span(vector list) {
    return (span){list.size, list.data};
}

#endif
