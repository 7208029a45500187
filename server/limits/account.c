#include "server/limits/account.h"

#include <stdlib.h>
#include <string.h>

#include "common/units.h"

/* From here on a block comes from the pool; below, malloc needs no system call. */
#define LARGE_BLOCK (128 * KIB)
#define WORK_OF_ANY_REQUEST (64 * KIB)

static tenconv_code refuse(memory_account *account, tenconv_code code) {
    account->refusal = code;
    return code;
}

tenconv_code account_open(memory_account *account, uint64_t body_bytes) {
    uint64_t most = account->budget->large_total;
    if (body_bytes > most) {
        return refuse(account, TENCONV_TOO_LARGE);
    }
    /* A tensor is seldom larger than its document. */
    uint64_t estimate = 2 * body_bytes + WORK_OF_ANY_REQUEST;
    uint64_t wanted = estimate < most ? estimate : most;
    if (!budget_admit(account->budget, wanted)) {
        return refuse(account, TENCONV_BUSY);
    }
    account->granted = wanted;
    return TENCONV_OK;
}

tenconv_code account_charge(memory_account *account, uint64_t bytes) {
    if (bytes > account->budget->large_total - account->used) {
        return refuse(account, TENCONV_TOO_LARGE);
    }
    uint64_t used = account->used + bytes;
    if (used > account->granted) {
        if (!budget_change(account->budget, account->granted, used)) {
            return refuse(account, TENCONV_BUSY);
        }
        account->granted = used;
    }
    account->used = used;
    return TENCONV_OK;
}

static void release(block_pool *pool, void *block, size_t bytes) {
    if (bytes >= LARGE_BLOCK) {
        pool_release(pool, block);
    } else {
        free(block);
    }
}

static void *reallocate(block_pool *pool, void *block, size_t old_bytes, size_t new_bytes) {
    bool large = new_bytes >= LARGE_BLOCK;
    if (!block || large == (old_bytes >= LARGE_BLOCK)) {
        return large ? pool_resize(pool, block, new_bytes) : realloc(block, new_bytes);
    }
    void *moved = large ? pool_resize(pool, NULL, new_bytes) : malloc(new_bytes);
    if (moved) {
        memcpy(moved, block, large ? old_bytes : new_bytes);
        release(pool, block, old_bytes);
    }
    return moved;
}

tenconv_code account_resize(void *context, void **block, size_t old_bytes, size_t new_bytes) {
    memory_account *account = context;
    size_t growth = new_bytes > old_bytes ? new_bytes - old_bytes : 0;
    if (account_charge(account, growth) != TENCONV_OK) {
        return account->refusal;
    }
    void *resized = NULL;
    if (new_bytes == 0) {
        release(account->pool, *block, old_bytes);
    } else if (!(resized = reallocate(account->pool, *block, old_bytes, new_bytes))) {
        account->used -= growth;
        return refuse(account, TENCONV_INTERNAL);
    }
    account->used -= old_bytes + growth - new_bytes;
    *block = resized;
    return TENCONV_OK;
}

void account_settle(memory_account *account) {
    if (account->granted > account->used) {
        budget_change(account->budget, account->granted, account->used);
        account->granted = account->used;
    }
}

void account_close(memory_account *account) {
    account->used = 0;
    account_settle(account);
}
