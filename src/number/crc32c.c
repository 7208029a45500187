#include "number/crc32c.h"

static const uint32_t remainders[8][256] = {
#include "number/crc32c.inc"
};

uint32_t crc32c_extend(cpu_level cpu, uint32_t crc, span bytes) {
    (void)cpu;
    const uint8_t *at = bytes.data;
    size_t left = bytes.size;
    crc = ~crc;
    for (; left >= 8; at += 8, left -= 8) {
        uint64_t word = load_uint(at, 8) ^ crc;
        crc = 0;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) {
            crc ^= remainders[7 - i][word >> 8 * i & 0xff];
        }
    }
    for (; left > 0; at++, left--) {
        crc = crc >> 8 ^ remainders[0][(crc ^ *at) & 0xff];
    }
    return ~crc;
}
