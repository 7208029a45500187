/* Lets a loop use the same memory for each of its turns. */
#ifndef BASE_ARENA_MARK_H
#define BASE_ARENA_MARK_H

#include "base/arena.h"

typedef struct arena_mark {
    uint8_t *room;
    size_t room_bytes;
} arena_mark;

static inline arena_mark arena_mark_now(const arena *memory) {
    return (arena_mark){memory->in_use.room, memory->in_use.room_bytes};
}

/* Takes back the small pieces of the pool in use since `mark`; nothing may point to them any more.
 * False, with nothing taken back, if they needed a new chunk. */
static inline bool arena_reuse_from(arena *memory, arena_mark mark) {
    arena_pool *pool = &memory->in_use;
    if (!mark.room || mark.room + mark.room_bytes != pool->room + pool->room_bytes) {
        return false;
    }
    pool->room = mark.room;
    pool->room_bytes = mark.room_bytes;
    return true;
}

#endif
