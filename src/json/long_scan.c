/* A block is scanned without knowing its depth, and tells how it would change any. The one in which
 * the scan ends is scanned again. */
#include "json/long_scan.h"

#include "base/blocks.h"

enum { FEWEST_BLOCKS = 4, MOST_BLOCKS = 256 };
/* A round is at most so many times what was passed before it, which bounds the work that is lost.
 */
enum { ROUND_GROWTH = 16 };

typedef struct scan_block {
    bool is_whole;     /* it has no quote or comment */
    uint64_t closed;   /* brackets that were open before it */
    bracket_scan scan; /* whose depth is 1 more than the brackets that it leaves open */
} scan_block;

typedef struct scan_round {
    cpu_level cpu;
    const uint8_t *start;
    _Atomic size_t ends_in; /* a block that the scan cannot pass */
    scan_block blocks[MOST_BLOCKS];
} scan_round;

static void scan_one_block(void *data, size_t index) {
    scan_round *round = data;
    scan_block block = {.scan.depth = 1};
    if (index <= atomic_load_explicit(&round->ends_in, memory_order_relaxed)) {
        const uint8_t *at = round->start + index * LONG_SCAN_BLOCK;
        const uint8_t *end = at + LONG_SCAN_BLOCK;
        while (at = scan_brackets(round->cpu, at, end, &block.scan), block.scan.depth == 0) {
            block.closed++;
            block.scan.depth = 1;
        }
        block.is_whole = at == end;
        if (!block.is_whole) {
            atomic_store_explicit(&round->ends_in, index, memory_order_relaxed);
        }
    }
    round->blocks[index] = block;
}

/* Returns how many blocks the scan passes whole. */
static size_t join_blocks(const scan_round *round, size_t count, bracket_scan *scan) {
    for (size_t i = 0; i < count; i++) {
        const scan_block *block = &round->blocks[i];
        if (!block->is_whole || block->closed >= scan->depth) {
            return i;
        }
        scan->depth += block->scan.depth - 1 - block->closed;
        scan->commas += block->scan.commas;
        scan->has_reals |= block->scan.has_reals;
    }
    return count;
}

/* Out of line, so that short scans do not pay for its stack. */
__attribute__((noinline)) static const uint8_t *
scan_rounds(context *cx, const uint8_t *at, const uint8_t *end, bracket_scan *scan) {
    scan_round round = {.cpu = cx->job->cpu};
    block_batch batch = {cx, scan_one_block, &round};
    for (size_t most = ROUND_GROWTH;; most = (size_t)least(most * ROUND_GROWTH, MOST_BLOCKS)) {
        size_t count = (size_t)least((size_t)(end - at) / LONG_SCAN_BLOCK, most);
        round.start = at;
        round.ends_in = count;
        if (count < FEWEST_BLOCKS || !blocks_start(&batch, count) || !blocks_finish(&batch)) {
            return at;
        }
        size_t passed = join_blocks(&round, count, scan);
        at += passed * LONG_SCAN_BLOCK;
        if (passed < count) {
            return at;
        }
    }
}

const uint8_t *long_scan_brackets(context *cx, const uint8_t *at, const uint8_t *end,
                                  bracket_scan *scan) {
    if ((size_t)(end - at) / LONG_SCAN_BLOCK > FEWEST_BLOCKS && blocks_may_share(cx)) {
        const uint8_t *first_end = at + LONG_SCAN_BLOCK;
        at = scan_brackets(cx->job->cpu, at, first_end, scan);
        if (at < first_end || scan->depth == 0) {
            return at;
        }
        at = scan_rounds(cx, at, end, scan);
    }
    return scan_brackets(cx->job->cpu, at, end, scan);
}
