#include "number/scan.h"

#include "number/bits.h"
#include "number/x86/avx2.h"

/* The top bit of each byte of the word that is `byte`. */
static inline uint64_t bytes_equal(uint64_t word, uint8_t byte) {
    word ^= EACH_BYTE(byte);
    return ~(((word & EACH_BYTE(0x7f)) + EACH_BYTE(0x7f)) | word) & EACH_BYTE(0x80);
}

/* Passes eight bytes if they hold no letter, bracket, quote or slash. */
static inline bool pass_plain_word(uint64_t word, bracket_scan *scan) {
    uint64_t stops = (word & EACH_BYTE(0x40)) | bytes_equal(word | EACH_BYTE(1), ')') |
                     bytes_equal(word | EACH_BYTE(8), '/') | bytes_equal(word, '"');
    if (stops) {
        return false;
    }
    scan->commas += (bytes_equal(word, ',') >> 7) * EACH_BYTE(1) >> 56;
    scan->has_reals |= bytes_equal(word, '.') != 0;
    return true;
}

enum { OPENS = 1, CLOSES = 2, COMMA = 4, STOPS = 8 };

static const uint8_t roles[256] = {
    ['['] = OPENS,  ['{'] = OPENS, ['('] = OPENS, [']'] = CLOSES, ['}'] = CLOSES,
    [')'] = CLOSES, [','] = COMMA, ['"'] = STOPS, ['\''] = STOPS, ['/'] = STOPS,
};

static const uint8_t *pass_bytes(const uint8_t *at, const uint8_t *end, bracket_scan *scan) {
    bracket_scan state = *scan;
    while (at < end && state.depth > 0 && roles[*at] != STOPS) {
        if (end - at >= 8 && pass_plain_word(load_uint(at, 8), &state)) {
            at += 8;
            continue;
        }
        const uint8_t *stop = end - at > 16 ? at + 16 : end;
        for (; at < stop && state.depth > 0 && roles[*at] != STOPS; at++) {
            state.depth += roles[*at] == OPENS;
            state.depth -= roles[*at] == CLOSES;
            state.commas += roles[*at] == COMMA;
            state.has_reals |= (*at == '.') | ((uint8_t)((*at | 0x20) - 'a') < 26);
        }
    }
    *scan = state;
    return at;
}

const uint8_t *scan_brackets(cpu_level cpu, const uint8_t *at, const uint8_t *end,
                             bracket_scan *scan) {
    const uint8_t *block_end = at;
    while (at == block_end && at < end && scan->depth > 0) {
        at = WITH_AVX2(cpu, avx2_scan_brackets(at, end, scan), at);
        block_end = cpu == CPU_AVX2 && end - at > AVX2_SCAN_BLOCK ? at + AVX2_SCAN_BLOCK : end;
        at = pass_bytes(at, block_end, scan);
    }
    return at;
}

const uint8_t *scan_plain_text(cpu_level cpu, const uint8_t *at, const uint8_t *end,
                               uint8_t quote) {
    at = WITH_AVX2(cpu, avx2_scan_plain_text(at, end, quote), at);
    for (; end - at >= 8; at += 8) {
        uint64_t word = load_uint(at, 8);
        uint64_t stops = bytes_equal(word, quote) | bytes_equal(word, '\\') |
                         bytes_equal(word & EACH_BYTE(0xe0), 0) | (word & EACH_BYTE(0x80));
        if (stops) {
            return at + __builtin_ctzll(stops) / 8;
        }
    }
    while (at < end && *at != quote && *at != '\\' && *at >= 0x20 && *at <= 0x7f) {
        at++;
    }
    return at;
}
