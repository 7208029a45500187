#include "number/cpu.h"
#include "tensor/statistics_loops.h"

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
