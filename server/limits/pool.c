#include "server/limits/pool.h"

#include <stdbool.h>
#include <sys/mman.h>

#include "common/clock.h"
#include "common/units.h"

#define GRAIN (64 * KIB) /* a whole number of pages on every system */
#define HUGE_PAGE (2 * MIB)
#define MOST_SPARE_BYTES (256 * MIB)
#define MOST_SPARE_BLOCKS 64

/* Stands at the start of its own pages, a cache line before the block. */
typedef struct mapping {
    _Alignas(64) LIST_ENTRY(mapping) link;
    size_t size;
    size_t needed; /* by its borrower; the pages past that can be taken away */
    uint64_t spare_since;
} mapping;

void pool_init(block_pool *pool, uint64_t limit) {
    *pool = (block_pool){.limit = limit};
    pthread_mutex_init(&pool->lock, NULL);
}

static void unmap_past(block_pool *pool, mapping *map, size_t kept) {
    size_t excess = map->size - kept;
    map->size = kept;
    pool->mapped_bytes -= excess;
    munmap((char *)map + kept, excess);
}

static mapping *unlist_spare(block_pool *pool, mapping *map) {
    LIST_REMOVE(map, link);
    pool->spare_bytes -= map->size;
    pool->spare_count--;
    return map;
}

static bool has_room(const block_pool *pool, size_t bytes) {
    return pool->mapped_bytes + bytes <= pool->limit;
}

static void make_room(block_pool *pool, size_t bytes) {
    while (!has_room(pool, bytes) && !LIST_EMPTY(&pool->spare)) {
        unmap_past(pool, unlist_spare(pool, LIST_FIRST(&pool->spare)), 0);
    }
    for (mapping *map = LIST_FIRST(&pool->lent); map && !has_room(pool, bytes);
         map = LIST_NEXT(map, link)) {
        if (map->size > map->needed) {
            unmap_past(pool, map, map->needed);
        }
    }
}

/* The smallest spare block that is large enough, or else the largest, to be grown. */
static mapping *take_spare(block_pool *pool, size_t size) {
    mapping *best = LIST_FIRST(&pool->spare);
    for (mapping *map = best; map; map = LIST_NEXT(map, link)) {
        if (best->size < size ? map->size > best->size
                              : map->size >= size && map->size < best->size) {
            best = map;
        }
    }
    return best ? unlist_spare(pool, best) : NULL;
}

static mapping *grow(block_pool *pool, mapping *map, size_t size) {
    size_t old_size = map ? map->size : 0;
    make_room(pool, size - old_size);
    map = map ? mremap(map, old_size, size, MREMAP_MAYMOVE)
              : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (map == MAP_FAILED) {
        return NULL;
    }
    if (size >= HUGE_PAGE) {
        madvise(map, size, MADV_HUGEPAGE);
    }
    map->size = size;
    pool->mapped_bytes += size - old_size;
    return map;
}

void *pool_resize(block_pool *pool, void *block, size_t bytes) {
    size_t needed = (sizeof(mapping) + bytes + GRAIN - 1) / GRAIN * GRAIN;
    pthread_mutex_lock(&pool->lock);
    mapping *old = block ? (mapping *)block - 1 : take_spare(pool, needed);
    if (block) {
        LIST_REMOVE(old, link);
    }
    mapping *map = old && old->size >= needed ? old : grow(pool, old, needed);
    if (map) {
        map->needed = needed;
        LIST_INSERT_HEAD(&pool->lent, map, link);
    } else if (block) {
        LIST_INSERT_HEAD(&pool->lent, old, link);
    } else if (old) {
        unmap_past(pool, old, 0);
    }
    pthread_mutex_unlock(&pool->lock);
    return map ? map + 1 : NULL;
}

void pool_release(block_pool *pool, void *block) {
    mapping *map = (mapping *)block - 1;
    pthread_mutex_lock(&pool->lock);
    LIST_REMOVE(map, link);
    if (pool->spare_count < MOST_SPARE_BLOCKS &&
        pool->spare_bytes + map->size <= MOST_SPARE_BYTES) {
        map->spare_since = clock_now();
        LIST_INSERT_HEAD(&pool->spare, map, link);
        pool->spare_bytes += map->size;
        pool->spare_count++;
    } else {
        unmap_past(pool, map, 0);
    }
    pthread_mutex_unlock(&pool->lock);
}

void pool_expire(block_pool *pool, uint64_t age) {
    pthread_mutex_lock(&pool->lock);
    uint64_t now = clock_now();
    for (mapping *map = LIST_FIRST(&pool->spare), *next; map; map = next) {
        next = LIST_NEXT(map, link);
        if (now - map->spare_since >= age) {
            unmap_past(pool, unlist_spare(pool, map), 0);
        }
    }
    pthread_mutex_unlock(&pool->lock);
}

uint64_t pool_spare_bytes(block_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    uint64_t bytes = pool->spare_bytes;
    pthread_mutex_unlock(&pool->lock);
    return bytes;
}
