#include "base/arena.h"

#include "base/checked.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK = 16 * 1024, LAST_CHUNK = 1024 * 1024, LARGE_PIECE = 32 * 1024 };

typedef struct arena_block {
    struct arena_block *next;
    struct arena_block **link; /* what points here from the block before; NULL for the first */
    size_t bytes;              /* with this header */
    size_t padding;
} arena_block;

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
    *block = moved;
    return TENCONV_OK;
}

void arena_init(arena *memory, const tenconv_allocator *allocator) {
    *memory =
        (arena){.allocator = allocator ? *allocator : (tenconv_allocator){resize_with_malloc, NULL},
                .chunk_bytes = FIRST_CHUNK,
                .large_bytes = LARGE_PIECE};
}

static void free_block(tenconv_allocator allocator, arena_block *block) {
    void *start = block;
    allocator.resize(allocator.context, &start, block->bytes, 0);
}

void arena_free(arena *memory) {
    tenconv_allocator allocator = memory->allocator;
    for (arena_block *block = memory->blocks, *next = NULL; block; block = next) {
        next = block->next;
        free_block(allocator, block);
    }
}

static void attach(arena *memory, arena_block *block) {
    block->next = memory->blocks;
    block->link = NULL;
    if (block->next) {
        block->next->link = &block->next;
    }
    memory->blocks = block;
}

static void detach(arena *memory, arena_block *block) {
    *(block->link ? block->link : &memory->blocks) = block->next;
    if (block->next) {
        block->next->link = block->link;
    }
}

/* Makes a block, or grows `old`, and returns the room after its header. */
static void *resize_block(arena *memory, arena_block *old, size_t bytes) {
    if (bytes > PTRDIFF_MAX - sizeof(arena_block)) {
        memory->refusal = TENCONV_TOO_LARGE;
        return NULL;
    }
    if (old) {
        detach(memory, old);
    }
    void *start = old;
    bytes += sizeof(arena_block);
    tenconv_code code =
        memory->allocator.resize(memory->allocator.context, &start, old ? old->bytes : 0, bytes);
    if (start) {
        attach(memory, start);
    }
    if (code != TENCONV_OK || !start) {
        memory->refusal = code == TENCONV_OK ? TENCONV_INTERNAL : code;
        return NULL;
    }
    memory->blocks->bytes = bytes;
    return memory->blocks + 1;
}

void *arena_take(arena *memory, size_t bytes) {
    if (bytes >= memory->large_bytes) {
        return resize_block(memory, NULL, bytes);
    }
    bytes = (bytes + 7) & ~(size_t)7;
    if (bytes > memory->room_bytes || !memory->room) {
        size_t chunk_bytes = (size_t)greatest(memory->chunk_bytes - sizeof(arena_block), bytes);
        uint8_t *chunk = resize_block(memory, NULL, chunk_bytes);
        if (!chunk) {
            return NULL;
        }
        memory->room = chunk;
        memory->room_bytes = chunk_bytes;
        memory->chunk_bytes = (size_t)least(memory->chunk_bytes * 2, LAST_CHUNK);
    }
    void *piece = memory->room;
    memory->room += bytes;
    memory->room_bytes -= bytes;
    return piece;
}

void *arena_grow(arena *memory, void *piece, size_t old_bytes, size_t new_bytes) {
    if (piece && old_bytes >= memory->large_bytes) {
        return resize_block(memory, (arena_block *)piece - 1, new_bytes);
    }
    void *moved = arena_take(memory, new_bytes);
    if (moved && piece) {
        memcpy(moved, piece, old_bytes);
    }
    return moved;
}

void arena_release(arena *memory, void *piece, size_t bytes) {
    if (piece && bytes >= memory->large_bytes) {
        arena_block *block = (arena_block *)piece - 1;
        detach(memory, block);
        free_block(memory->allocator, block);
    }
}
