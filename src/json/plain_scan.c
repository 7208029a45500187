#include "json/plain_scan.h"

#include "text/chunks.h"

enum { BLOCK = PLAIN_SCAN_BLOCK };

/* A bit for each byte of a block. */
typedef struct block_marks {
    uint64_t quotes, commas, brackets, reals;
    uint64_t odd_inside, odd_outside; /* what is left to the caller, in a string and out of one */
} block_marks;

static inline block_marks mark_block(const uint8_t *at, bool seeks_reals) {
    block_marks marks = {0};
#pragma GCC unroll 4
    for (unsigned i = 0; i < BLOCK; i += TEXT_CHUNK) {
        text_chunk bytes = chunk_at(at + i);
        text_chunk folded = bytes | 0x20;
        marks.quotes |= chunk_bits(bytes == '"') << i;
        marks.commas |= chunk_bits(bytes == ',') << i;
        marks.brackets |= chunk_bits((folded == '{') | (folded == '}')) << i;
        marks.odd_inside |= chunk_bits((bytes == '\\') | (bytes < 0x20)) << i;
        marks.odd_outside |= chunk_bits(((bytes | 8) == ('\'' | '/')) | ((bytes | 1) == ')')) << i;
        if (seeks_reals) {
            marks.reals |= chunk_bits((bytes == '.') | ((folded >= 'a') & (folded <= 'z'))) << i;
        }
    }
    return marks;
}

/* Each bit becomes the parity of those up to it: so set from an opening quote to a closing one. */
static inline uint64_t running_parity(uint64_t bits) {
#pragma GCC unroll 6
    for (unsigned shift = 1; shift < BLOCK; shift *= 2) {
        bits ^= bits << shift;
    }
    return bits;
}

/* The bits below the lowest that is set; all if there is none. */
static inline uint64_t before_first(uint64_t bits) {
    return ~bits & (bits - 1);
}

const uint8_t *scan_plain_json(const uint8_t *at, const uint8_t *end, bracket_scan *scan) {
    bracket_scan state = *scan;
    const uint8_t *opening = NULL; /* of the string that `at` is in */
    for (uint64_t passed = UINT64_MAX; passed == UINT64_MAX && state.depth && end - at >= BLOCK;) {
        block_marks marks = mark_block(at, !state.has_reals);
        if (marks.quotes == 0) {
            break; /* the kernels are faster on numbers, and on a long string */
        }
        uint64_t inside = running_parity(marks.quotes) ^ (opening ? UINT64_MAX : 0);
        passed = before_first((marks.odd_inside & inside) | (marks.odd_outside & ~inside));
        for (uint64_t rest = marks.brackets & ~inside & passed; rest; rest &= rest - 1) {
            state.depth += (at[__builtin_ctzll(rest)] | 0x20) == '{' ? 1 : UINT64_MAX;
            if (state.depth == 0) {
                passed = rest ^ (rest - 1);
                break;
            }
        }
        state.commas += count_set_bits(marks.commas & ~inside & passed);
        state.has_reals |= (marks.reals & ~inside & passed) != 0;
        uint64_t quotes = marks.quotes & passed;
        if (quotes) {
            int last = BLOCK - 1 - __builtin_clzll(quotes);
            opening = inside >> last & 1 ? at + last : NULL;
        }
        at += passed == UINT64_MAX ? BLOCK : __builtin_ctzll(~passed);
    }
    *scan = state;
    return opening ? opening : at;
}

/* `at` is after the opening bracket. */
static const uint8_t *scan_short_list(const uint8_t *at, const uint8_t *end, bracket_scan *scan) {
    uint64_t commas = 0;
    uint64_t reals = 0;
    for (unsigned i = 0; i < BLOCK && end - at >= TEXT_CHUNK; i += TEXT_CHUNK, at += TEXT_CHUNK) {
        text_chunk bytes = chunk_at(at);
        text_chunk is_real = (bytes == '.') | (bytes == 'e');
        text_chunk is_comma = bytes == ',';
        uint64_t others = chunk_bits(~(is_real | is_comma | (bytes == '-') | (bytes == ' ') |
                                       ((bytes >= '0') & (bytes <= '9'))));
        commas |= (chunk_bits(is_comma) & before_first(others)) << i;
        reals |= chunk_bits(is_real) & before_first(others);
        if (others) {
            at += __builtin_ctzll(others);
            if (*at != ']') {
                return NULL;
            }
            scan->commas += count_set_bits(commas);
            scan->has_reals |= reals != 0;
            return at + 1;
        }
    }
    return NULL;
}

const uint8_t *scan_short_value(const uint8_t *at, const uint8_t *end, bracket_scan *scan) {
    span text;
    if (at == end || *at == '"') {
        return take_plain_string(at, end, &text);
    }
    if (*at == '[') {
        return scan_short_list(at + 1, end, scan);
    }
    bool has_point = false;
    at = pass_plain_decimal(at, end, &has_point);
    if (!at || !ends_plain_number(at, end)) {
        return NULL;
    }
    scan->has_reals |= has_point;
    return at;
}
