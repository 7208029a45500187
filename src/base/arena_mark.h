/* Lets a loop use the same memory for each of its turns. */
#ifndef BASE_ARENA_MARK_H
#define BASE_ARENA_MARK_H

#include "base/arena.h"

typedef struct arena_mark {
    uint8_t *room;
    size_t room_bytes;
    const void *first_inner, *spooled; /* the arena itself points to these pieces */
} arena_mark;

static inline arena_mark arena_mark_now(const arena *memory) {
    return (arena_mark){memory->room, memory->room_bytes, memory->first_inner, memory->spooled};
}

/* Takes back the small pieces that were taken since `mark`; nothing may point to them any more.
 * False, with nothing taken back, if they needed a new chunk or the arena needs one of them. */
static inline bool arena_reuse_from(arena *memory, arena_mark mark) {
    if (!mark.room || mark.room + mark.room_bytes != memory->room + memory->room_bytes ||
        mark.first_inner != memory->first_inner || mark.spooled != memory->spooled) {
        return false;
    }
    memory->room = mark.room;
    memory->room_bytes = mark.room_bytes;
    return true;
}

#endif
