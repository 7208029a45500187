#include "number/scan.h"

#include "number/bits.h"
#include "number/kernels.h"

/* Compilers map these to SSE2, NEON or plain words. A comparison gives a mask: 0xff or 0 a byte. */
enum { CHUNK = 16 };
typedef uint8_t chunk __attribute__((vector_size(CHUNK)));
typedef uint64_t chunk_words __attribute__((vector_size(CHUNK)));

static inline chunk load_chunk(const uint8_t *at) {
    chunk bytes;
    memcpy(&bytes, at, CHUNK);
    return bytes;
}

static inline uint64_t count_mask(chunk_words mask) {
    mask &= EACH_BYTE(1);
    return (mask[0] + mask[1]) * EACH_BYTE(1) >> 56;
}

static inline bool any_in_mask(chunk_words mask) {
    return (mask[0] | mask[1]) != 0;
}

/* Passes a chunk unless the scan may end in it. */
static inline bool pass_chunk(chunk bytes, bracket_scan *scan) {
    chunk folded = bytes | 0x20;
    uint64_t closes = count_mask((chunk_words)((folded == '}') | (bytes == ')')));
    if (closes >= scan->depth ||
        any_in_mask((chunk_words)((bytes == '"') | (bytes == '\'') | (bytes == '/')))) {
        return false;
    }
    scan->depth += count_mask((chunk_words)((folded == '{') | (bytes == '('))) - closes;
    scan->commas += count_mask((chunk_words)(bytes == ','));
    scan->has_reals =
        scan->has_reals || any_in_mask((chunk_words)((bytes == '.') | (folded - 'a' < 26)));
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
        if (end - at >= CHUNK && pass_chunk(load_chunk(at), &state)) {
            at += CHUNK;
            continue;
        }
        const uint8_t *stop = end - at > CHUNK ? at + CHUNK : end;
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
        at = cpu->scan_brackets(at, end, scan);
        block_end = (size_t)(end - at) > cpu->bracket_block ? at + cpu->bracket_block : end;
        at = pass_bytes(at, block_end, scan);
    }
    return at;
}

const uint8_t *scan_quoted_integers(const uint8_t *at, const uint8_t *end, bracket_scan *scan) {
    uint64_t quotes = 0;
    uint64_t commas = 0;
    for (; end - at >= CHUNK; at += CHUNK) {
        chunk bytes = load_chunk(at);
        chunk_words is_quote = (chunk_words)(bytes == '"');
        chunk_words is_comma = (chunk_words)(bytes == ',');
        chunk_words is_plain =
            (chunk_words)((bytes - '0' < 10) | (bytes == '-') | (bytes == ' ') | (bytes == '\n'));
        if (any_in_mask(~(is_quote | is_comma | is_plain))) {
            break;
        }
        quotes += count_mask(is_quote);
        commas += count_mask(is_comma);
    }
    for (bool is_inside = quotes % 2; is_inside; is_inside = *at != '"') {
        commas -= *--at == ',';
    }
    scan->commas += commas;
    return at;
}

const uint8_t *scan_plain_text(cpu_level cpu, const uint8_t *at, const uint8_t *end,
                               uint8_t quote) {
    at = cpu->scan_plain_text(at, end, quote);
    for (; end - at >= CHUNK; at += CHUNK) {
        chunk bytes = load_chunk(at);
        chunk_words stops =
            (chunk_words)((bytes == quote) | (bytes == '\\') | (bytes - 0x20 >= 0x60));
        if (any_in_mask(stops)) {
            return stops[0] ? at + __builtin_ctzll(stops[0]) / 8
                            : at + 8 + __builtin_ctzll(stops[1]) / 8;
        }
    }
    while (at < end && *at != quote && *at != '\\' && *at >= 0x20 && *at <= 0x7f) {
        at++;
    }
    return at;
}
