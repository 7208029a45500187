/* The functions of statistics_block.h, each by the loops of the job's level of processor. */
#include "number/cpu.h"
#include "tensor/statistics_moments.h"
#include "tensor/statistics_range.h"

uint64_t block_key(const block *b, size_t index) {
    const uint8_t *value = b->data + index * number_traits_of(b->type)->size;
    return is_wide_integer(b->type) ? load_uint(value, 8) ^ (b->type == NUMBER_INT64 ? KEY_SIGN : 0)
                                    : key_of_double(number_to_double(b->type, value));
}

block_range block_find_range(cpu_level cpu, const block *b) {
#if defined(__x86_64__)
    if (cpu != CPU_PORTABLE) {
        return avx2_block_find_range(b);
    }
#endif
    (void)cpu;
    return find_block_range(b);
}

moments block_measure(cpu_level cpu, const block *b, const ruler *by, uint64_t weight,
                      uint64_t *histogram) {
#if defined(__x86_64__)
    if (cpu != CPU_PORTABLE) {
        return avx2_block_measure(b, by, weight, histogram);
    }
#endif
    (void)cpu;
    return measure_block(b, by, weight, histogram);
}
