/* The memory of one job: taken piece by piece from the caller's allocator, and freed at once. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "tenconv.h"

typedef struct arena {
    tenconv_allocator allocator;
    struct arena_block *blocks;
    uint8_t *room; /* the unused end of the newest chunk */
    size_t room_bytes;
    size_t chunk_bytes;
    size_t large_bytes;   /* from this size on, a piece has a block of its own */
    tenconv_code refusal; /* why the last NULL was returned */
} arena;

/* `allocator` may be NULL for malloc. */
void arena_init(arena *memory, const tenconv_allocator *allocator);

/* The arena itself may lie in one of its pieces. */
void arena_free(arena *memory);

/* Not zeroed; aligned to 8. NULL if the allocator refuses. */
void *arena_take(arena *memory, size_t bytes);

/* Moves `piece`, which may be NULL, to a larger one. On NULL it stays as it was. */
void *arena_grow(arena *memory, void *piece, size_t old_bytes, size_t new_bytes);

/* Gives a large piece back early. */
void arena_release(arena *memory, void *piece, size_t bytes);

#endif
