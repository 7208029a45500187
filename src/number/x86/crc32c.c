#include <immintrin.h>

#include "number/x86/avx2.h"

size_t avx2_crc32c(uint32_t *crc, span bytes) {
    uint64_t state = *crc;
    size_t done = 0;
    for (; done + 8 <= bytes.size; done += 8) {
        state = _mm_crc32_u64(state, load_uint(bytes.data + done, 8));
    }
    *crc = (uint32_t)state;
    return done;
}
