/* Zip's CRC-32, on every level and in blocks, against zlib's. */
#include "source/checksum.h"
#include "tests/unit/number_support.h"

#include <zlib.h>

static span random_bytes(uint64_t *seed, fenced memory, size_t size) {
    for (uint8_t *at = memory.end - size; at < memory.end; at++) {
        *at = (uint8_t)random_next(seed);
    }
    return (span){size, memory.end - size};
}

static void every_size_and_cut_gives_the_same_sum(void **state) {
    (void)state;
    enum { MOST = 700 };
    uint64_t seed = 1;
    fenced memory = fenced_new(MOST);
    for (size_t size = 0; size < MOST; size++) {
        span bytes = random_bytes(&seed, memory, size);
        size_t cut = random_below(&seed, size + 1);
        FOR_EACH_LEVEL(cpu) {
            uint32_t first = checksum_extend(cpu, 0, (span){cut, bytes.data});
            assert_int_equal(checksum_extend(cpu, first, span_after(bytes, cut)),
                             crc32_z(0, bytes.data, size));
        }
    }
    fenced_free(memory);
}

static void blocks_add_up(void **state) {
    (void)state;
    enum { MIB = 1 << 20 };
    static const size_t sizes[] = {0, 1, MIB - 1, MIB, MIB + 1, 17 * MIB + 3};
    uint64_t seed = 2;
    context cx = {.job = &(job_state){.cpu = cpu_detect()}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        fenced memory = fenced_new(sizes[i]);
        span bytes = random_bytes(&seed, memory, sizes[i]);
        assert_int_equal(checksum_of_input(&cx, bytes), crc32_z(0, bytes.data, bytes.size));
        fenced_free(memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_size_and_cut_gives_the_same_sum),
                                       cmocka_unit_test(blocks_add_up)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
