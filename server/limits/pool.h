/* Large blocks, mapped from the system and kept for a moment after use, because a fresh page costs
 * ten times a warm one. Spare pages are given back before all the pool's pages would pass its
 * limit. Any thread may call these. */
#ifndef SERVER_LIMITS_POOL_H
#define SERVER_LIMITS_POOL_H

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

typedef struct block_pool {
    uint64_t limit;
    pthread_mutex_t lock;
    LIST_HEAD(mapping_list, mapping) lent, spare;
    uint64_t mapped_bytes, spare_bytes, spare_count;
} block_pool;

void pool_init(block_pool *pool, uint64_t limit);

/* Allocates (`block` NULL) or resizes, keeping the contents. NULL if the system has no memory, and
 * then `block` stays valid. */
void *pool_resize(block_pool *pool, void *block, size_t bytes);

void pool_release(block_pool *pool, void *block);

/* Unmaps the blocks that have been spare for `age` or longer. */
void pool_expire(block_pool *pool, uint64_t age);

uint64_t pool_spare_bytes(block_pool *pool);

#endif
