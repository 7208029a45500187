#include "number/x86/avx2.h"
#include "number/x86/lanes.h"

/* Quotes and slashes end the scan. Parentheses are rare enough to leave to the portable code. */
static inline lanes find_stops(lanes bytes) {
    static const uint8_t stops[16] = {[0] = 0xff,       ['"' & 15] = '"', ['\'' & 15] = '\'',
                                      ['(' & 15] = '(', [')' & 15] = ')', ['/' & 15] = '/'};
    return _mm256_cmpeq_epi8(look_up(stops, bytes), bytes);
}

static inline lanes find_reals(lanes bytes) {
    lanes from_a = _mm256_sub_epi8(bytes | each8(0x20), each8('a'));
    return bytes_are(_mm256_subs_epu8(from_a, each8('z' - 'a')), 0) | bytes_are(bytes, '.');
}

static inline uint64_t count_bits(uint64_t bits) {
    return (uint64_t)_mm_popcnt_u64(bits);
}

/* Whether the depth stays above 0 all through a block. */
static inline bool stays_open(uint64_t depth, uint64_t opens, uint64_t closes) {
    /* A closing bracket whose next bracket opens, as in "],[", dips by one and comes back. Adding
     * carries each closing bit up to the next bracket. */
    uint64_t reopened = (~(opens | closes) + (closes << 1)) & opens;
    if (depth > count_bits(closes) - count_bits(reopened) + 1) {
        return true;
    }
    for (uint64_t rest = opens | closes; rest && depth > 0; rest = _blsr_u64(rest)) {
        depth += _blsi_u64(rest) & opens ? 1 : UINT64_MAX;
    }
    return depth > 0;
}

const uint8_t *avx2_scan_brackets(const uint8_t *at, const uint8_t *end, bracket_scan *scan) {
    bracket_scan state = *scan;
    for (; end - at >= AVX2_SCAN_BLOCK; at += AVX2_SCAN_BLOCK) {
        fetch_ahead(at);
        lanes first = load_lanes(at);
        lanes second = load_lanes(at + 32);
        if (byte_bits(find_stops(first) | find_stops(second))) {
            break;
        }
        /* Every letter and square or curly bracket has this bit. */
        if (any_set((first | second) & each8(0x40))) {
            lanes folded[2] = {first | each8(0x20), second | each8(0x20)};
            uint64_t opens = block_bits(bytes_are(folded[0], '{'), bytes_are(folded[1], '{'));
            uint64_t closes = block_bits(bytes_are(folded[0], '}'), bytes_are(folded[1], '}'));
            if (!stays_open(state.depth, opens, closes)) {
                break;
            }
            state.depth += count_bits(opens) - count_bits(closes);
        }
        state.commas += count_bits(block_bits(bytes_are(first, ','), bytes_are(second, ',')));
        state.has_reals = state.has_reals || byte_bits(find_reals(first) | find_reals(second));
    }
    *scan = state;
    return at;
}

const uint8_t *avx2_scan_plain_text(const uint8_t *at, const uint8_t *end, uint8_t quote) {
    for (; end - at >= 32; at += 32) {
        lanes bytes = load_lanes(at);
        /* The comparison is signed, so it also finds the bytes above 0x7f. */
        uint32_t stops = byte_bits(bytes_are(bytes, quote) | bytes_are(bytes, '\\') |
                                   _mm256_cmpgt_epi8(each8(0x20), bytes));
        if (stops) {
            return at + _tzcnt_u32(stops);
        }
    }
    return at;
}
