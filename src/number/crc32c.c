#include "number/crc32c.h"

#include "number/kernels.h"

static const uint32_t remainders[8][256] = {
#include "number/crc32c.inc"
};

uint32_t crc32c_extend(cpu_level cpu, uint32_t crc, span bytes) {
    crc = ~crc;
    size_t done = cpu->crc32c(&crc, bytes);
    for (; done + 8 <= bytes.size; done += 8) {
        uint64_t word = load_uint(bytes.data + done, 8) ^ crc;
        crc = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            crc ^= remainders[7 - i][word >> 8 * i & 0xff];
        }
    }
    for (; done < bytes.size; done++) {
        crc = crc >> 8 ^ remainders[0][(crc ^ bytes.data[done]) & 0xff];
    }
    return ~crc;
}
