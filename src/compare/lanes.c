#include "compare/lanes.h"

#include "number/cpu.h"

const lane_loops *lanes_for(cpu_level cpu) {
#if defined(__x86_64__)
    if (cpu != CPU_PORTABLE) {
        return &avx2_lanes;
    }
#endif
    (void)cpu;
    return &portable_lanes;
}
