#include "base/arena.h"

#include "base/checked.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FIRST_CHUNK = 16 * 1024, LAST_CHUNK = 1024 * 1024, LARGE_PIECE = 32 * 1024 };
/* From this size on, huge pages save most of the cost of touching fresh memory. */
enum { HUGE_BLOCK = 4 * 1024 * 1024 };

typedef struct arena_block {
    struct arena_block *next;
    struct arena_block **link; /* what points here: the block before, or the arena */
    size_t bytes;              /* with this header */
    size_t padding;            /* keeps malloc's alignment */
} arena_block;

typedef struct arena_spooled {
    struct arena_spooled *next;
    const void *piece;
    size_t bytes;
} arena_spooled;

static tenconv_code resize_with_malloc(void *unused, void **block, size_t old_bytes,
                                       size_t new_bytes) {
    (void)unused, (void)old_bytes;
    if (new_bytes == 0) {
        free(*block);
        return TENCONV_OK;
    }
    void *moved = realloc(*block, new_bytes);
    if (!moved) {
        return TENCONV_INTERNAL;
    }
    if (new_bytes >= HUGE_BLOCK) {
        /* From the start of its first page, or realloc would find two mappings, and copy. */
        size_t before = (uintptr_t)moved % (size_t)getpagesize();
        madvise((char *)moved - before, before + new_bytes, MADV_HUGEPAGE);
    }
    *block = moved;
    return TENCONV_OK;
}

arena_supply arena_supply_of(const tenconv_allocator *allocator) {
    return (arena_supply){allocator ? *allocator : (tenconv_allocator){resize_with_malloc, NULL},
                          .large_bytes = LARGE_PIECE};
}

void arena_start_inner(arena *outer, arena *inner) {
    *inner = (arena){outer->supply, .next_inner = outer->first_inner};
    outer->first_inner = inner;
}

/* Makes the neighbours of a block point to where it now lies. */
static void relink(arena_block *block) {
    *block->link = block;
    if (block->next) {
        block->next->link = &block->next;
    }
}

void arena_hand_over(arena *from, arena *to) {
    from->supply = to->supply;
    *to = *from;
    *from = (arena){.supply = to->supply};
    if (to->blocks) {
        to->blocks->link = &to->blocks;
    }
}

static void free_block(tenconv_allocator allocator, arena_block *block) {
    void *start = block;
    allocator.resize(allocator.context, &start, block->bytes, 0);
}

void arena_free(arena *memory) {
    for (arena *inner = memory->first_inner; inner; inner = inner->next_inner) {
        arena_free(inner);
    }
    arena_supply *supply = memory->supply;
    for (const arena_spooled *one = memory->spooled; one; one = one->next) {
        supply->spool.drop(supply->spool.context, one->piece, one->bytes);
    }
    supply->unspooled_bytes -= memory->unspooled_bytes;
    /* The arena and its supply may lie in the blocks, so those go last. */
    tenconv_allocator allocator = supply->allocator;
    arena_block *first = memory->blocks;
    *memory = (arena){supply, .next_inner = memory->next_inner};
    for (arena_block *block = first, *next = NULL; block; block = next) {
        next = block->next;
        free_block(allocator, block);
    }
}

/* Makes a block, or grows `old`, and returns the room after its header. */
static void *resize_block(arena *memory, arena_block *old, size_t bytes) {
    arena_supply *supply = memory->supply;
    if (bytes > PTRDIFF_MAX - sizeof(arena_block)) {
        supply->refusal = TENCONV_TOO_LARGE;
        return NULL;
    }
    void *start = old;
    bytes += sizeof(arena_block);
    tenconv_code code =
        supply->allocator.resize(supply->allocator.context, &start, old ? old->bytes : 0, bytes);
    if (code != TENCONV_OK || !start) {
        supply->refusal = code == TENCONV_OK ? TENCONV_INTERNAL : code;
        return NULL;
    }
    arena_block *block = start;
    if (!old) {
        *block = (arena_block){memory->blocks, .link = &memory->blocks};
    }
    block->bytes = bytes;
    relink(block);
    return block + 1;
}

void *arena_take(arena *memory, size_t bytes) {
    if (bytes >= memory->supply->large_bytes) {
        return resize_block(memory, NULL, bytes);
    }
    bytes = (bytes + 7) & ~(size_t)7;
    /* A long double needs 16 bytes of alignment, and whatever holds one is a multiple of that. */
    size_t padding = bytes % 16 == 0 ? (uintptr_t)memory->room % 16 : 0;
    if (padding + bytes > memory->room_bytes || !memory->room) {
        size_t usual = (size_t)least(greatest(memory->chunk_bytes * 2, FIRST_CHUNK), LAST_CHUNK);
        size_t chunk_bytes = (size_t)greatest(usual - sizeof(arena_block), bytes);
        uint8_t *chunk = resize_block(memory, NULL, chunk_bytes);
        if (!chunk) {
            return NULL;
        }
        memory->room = chunk;
        memory->room_bytes = chunk_bytes;
        memory->chunk_bytes = usual;
        padding = 0;
    }
    void *piece = memory->room + padding;
    memory->room += padding + bytes;
    memory->room_bytes -= padding + bytes;
    return piece;
}

void *arena_grow(arena *memory, void *piece, size_t old_bytes, size_t new_bytes) {
    if (piece && old_bytes >= memory->supply->large_bytes) {
        return resize_block(memory, (arena_block *)piece - 1, new_bytes);
    }
    void *moved = arena_take(memory, new_bytes);
    if (moved && piece) {
        memcpy(moved, piece, old_bytes);
    }
    return moved;
}

bool arena_adopt(arena *memory, const void *piece, size_t bytes) {
    arena_spooled *added = arena_take(memory, sizeof *added);
    if (added) {
        *added = (arena_spooled){memory->spooled, piece, bytes};
        memory->spooled = added;
    }
    return added != NULL;
}

void arena_note_unspooled(arena *memory, uint64_t bytes) {
    memory->unspooled_bytes += bytes;
    memory->supply->unspooled_bytes += bytes;
}

void arena_release(arena *memory, void *piece, size_t bytes) {
    if (piece && bytes >= memory->supply->large_bytes) {
        arena_block *block = (arena_block *)piece - 1;
        *block->link = block->next;
        if (block->next) {
            block->next->link = block->link;
        }
        free_block(memory->supply->allocator, block);
    }
}
