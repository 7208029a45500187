#include "number/varints.h"

#include "number/bits.h"

size_t varints_count(span bytes) {
    size_t count = 0;
    size_t at = 0;
    for (; at + 8 <= bytes.size; at += 8) {
        count += (~load_uint(bytes.data + at, 8) >> 7 & EACH_BYTE(1)) * EACH_BYTE(1) >> 56;
    }
    for (; at < bytes.size; at++) {
        count += bytes.data[at] < 0x80;
    }
    return count;
}

size_t varints_read_short(span *bytes, size_t width, uint8_t *out) {
    span rest = *bytes;
    size_t count = 0;
    for (; rest.size >= 4; count++) {
        uint32_t word = (uint32_t)load_uint(rest.data, 4);
        uint32_t ends = ~word & 0x80808080;
        if (ends == 0) {
            break;
        }
        word &= ends ^ (ends - 1);
        word = (word & 0x007f007f) | (word >> 1 & 0x3f803f80);
        store_uint(out + count * width, width == 8 ? 8 : 4, (word & 0x3fff) | (word >> 16) << 14);
        size_t size = (size_t)__builtin_ctz(ends) / 8 + 1;
        rest = (span){rest.size - size, rest.data + size};
    }
    *bytes = rest;
    return count;
}
