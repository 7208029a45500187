/* Memory that is taken piece by piece from the caller's allocator, and freed at once. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "tenconv.h"

/* Where all the arenas of one job get their memory. */
typedef struct arena_supply {
    tenconv_allocator allocator;
    tenconv_spool spool;      /* all 0 unless the caller lent one */
    uint64_t unspooled_bytes; /* of pieces that might lie in the spool, but are in memory */
    size_t large_bytes;       /* from this size on, a piece has a block of its own */
    tenconv_code refusal;     /* why the last NULL was returned */
} arena_supply;

/* Start with {supply}. It must not move while it has pieces. */
typedef struct arena {
    arena_supply *supply;
    struct arena_block *blocks;
    uint8_t *room; /* the unused end of the newest chunk */
    size_t room_bytes;
    size_t chunk_bytes;            /* of that chunk */
    struct arena_spooled *spooled; /* pieces that lie in the spool, the newest first */
    uint64_t unspooled_bytes;      /* its share of the supply's */
    struct arena *first_inner, *next_inner;
} arena;

/* `allocator` may be NULL for malloc. */
arena_supply arena_supply_of(const tenconv_allocator *allocator);

/* Starts `inner`, which lies in a piece of `outer`. It is freed with that at the latest. */
void arena_start_inner(arena *outer, arena *inner);

/* Gives the pieces of `from`, which has no inner arenas, to `to`, which has none at all. */
void arena_hand_over(arena *from, arena *to);

/* Frees all pieces, after which the arena may be used again. It may itself lie in one of them. */
void arena_free(arena *memory);

/* Not zeroed; aligned to 8, and a multiple of 16 bytes to 16. NULL if the allocator refuses. */
void *arena_take(arena *memory, size_t bytes);

/* Moves `piece`, which may be NULL, to a larger one. On NULL it stays as it was. */
void *arena_grow(arena *memory, void *piece, size_t old_bytes, size_t new_bytes);

/* Gives a large piece back early. */
void arena_release(arena *memory, void *piece, size_t bytes);

/* Makes a finished piece of the spool one of the arena's, to be dropped when the others are freed.
 * False if the allocator refuses. */
bool arena_adopt(arena *memory, const void *piece, size_t bytes);

/* Counts a piece that was kept in memory, though the spool could have taken it. */
void arena_note_unspooled(arena *memory, uint64_t bytes);

#endif
