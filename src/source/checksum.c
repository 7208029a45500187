#include "source/checksum.h"

#include "base/blocks.h"
#include "number/kernels.h"

#include <zlib.h>

enum { BLOCK_BYTES = 512 * 1024, ROUND_BLOCKS = 32 };

uint32_t checksum_extend(cpu_level cpu, uint32_t checksum, span bytes) {
    uint8_t folded[CRC32_FOLD_BYTES];
    size_t done = cpu->fold_crc32(~checksum, bytes, folded);
    /* zlib inverts the register before and after, so all ones start it at 0. */
    uLong sum = done ? crc32_z(UINT32_MAX, folded, sizeof folded) : checksum;
    return (uint32_t)(done < bytes.size ? crc32_z(sum, bytes.data + done, bytes.size - done) : sum);
}

typedef struct summing {
    context *cx;
    cpu_level cpu;
    span bytes;
    uLong sum;
} summing;

static span block_at(const summing *s, uint64_t index) {
    span rest = span_after(s->bytes, (size_t)index * BLOCK_BYTES);
    return (span){(size_t)least(rest.size, BLOCK_BYTES), rest.data};
}

static void sum_block(const void *data, uint64_t index, void *result) {
    const summing *s = data;
    *(uint32_t *)result = checksum_extend(s->cpu, 0, block_at(s, index));
}

static void add_block(void *data, uint64_t index, const void *result) {
    summing *s = data;
    size_t size = block_at(s, index).size;
    s->sum = index ? crc32_combine(s->sum, *(const uint32_t *)result, (z_off_t)size)
                   : *(const uint32_t *)result;
    input_passed(s->cx, size);
}

uint32_t checksum_of_input(context *cx, span bytes) {
    static const block_fold how = {sum_block, add_block, ROUND_BLOCKS};
    summing s = {cx, cx->job->cpu, bytes, 0};
    blocks_fold(cx, &how, &s, bytes.size / BLOCK_BYTES + (bytes.size % BLOCK_BYTES != 0));
    return (uint32_t)s.sum;
}
