#include "number/cpu.h"

#include "number/x86/avx2.h"

#include <stdlib.h>
#include <string.h>

cpu_level cpu_detect(void) {
    const char *mask = getenv("TENCONV_CPU");
    if (mask && strcmp(mask, "portable") == 0) {
        return CPU_PORTABLE;
    }
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("sse4.2")) {
        return &avx2_kernels;
    }
#endif
    return CPU_PORTABLE;
}
