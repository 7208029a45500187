#include "number/base64.h"

#include "number/kernels.h"

enum { NOT_A_LETTER = 0xff };

static const uint8_t letter_values[256] = {
#include "number/base64.inc"
};

static inline void put_group(uint32_t group, uint8_t *out) {
    static const uint8_t letters[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    out[0] = letters[group >> 18];
    out[1] = letters[group >> 12 & 63];
    out[2] = letters[group >> 6 & 63];
    out[3] = letters[group & 63];
}

uint8_t *base64_encode(cpu_level cpu, span bytes, uint8_t *out) {
    if (bytes.size == 0) {
        return out;
    }
    size_t groups = cpu->base64_encode(bytes, out);
    const uint8_t *at = bytes.data + 3 * groups;
    size_t left = bytes.size - 3 * groups;
    out += 4 * groups;
    for (; left >= 3; at += 3, left -= 3, out += 4) {
        put_group((uint32_t)(at[0] << 16 | at[1] << 8 | at[2]), out);
    }
    if (left == 0) {
        return out;
    }
    put_group((uint32_t)(at[0] << 16 | (left == 2 ? at[1] << 8 : 0)), out);
    memset(out + left + 1, '=', 3 - left);
    return out + 4;
}

/* Decodes whole groups of four letters, up to the first other byte. Returns how many. */
static size_t decode_groups(cpu_level cpu, span text, uint8_t *out) {
    size_t groups = cpu->base64_decode(text, out);
    for (; groups < text.size / 4; groups++) {
        const uint8_t *at = text.data + 4 * groups;
        unsigned a = letter_values[at[0]], b = letter_values[at[1]];
        unsigned c = letter_values[at[2]], d = letter_values[at[3]];
        if ((a | b | c | d) == NOT_A_LETTER) {
            break;
        }
        out[3 * groups] = (uint8_t)(a << 2 | b >> 4);
        out[3 * groups + 1] = (uint8_t)(b << 4 | c >> 2);
        out[3 * groups + 2] = (uint8_t)(c << 6 | d);
    }
    return groups;
}

static bool is_skipped(uint8_t byte, bool skip_spaces) {
    return byte == '\r' || byte == '\n' ||
           (skip_spaces && (byte == ' ' || (byte >= '\t' && byte <= '\r')));
}

/* Judges what follows the last letter, given how many letters its group has. */
static const uint8_t *check_ending(const uint8_t *at, const uint8_t *end, unsigned letters,
                                   bool skip_spaces) {
    unsigned wanted = letters >= 2 ? 4 - letters : 0;
    unsigned pads = 0;
    for (; at != end; at++) {
        if (!is_skipped(*at, skip_spaces) && (*at != '=' || ++pads > wanted)) {
            return at;
        }
    }
    return letters == 1 || (pads > 0 && pads < wanted) ? end : NULL;
}

const uint8_t *base64_decode(cpu_level cpu, span text, bool skip_spaces, uint8_t *out,
                             size_t *size) {
    const uint8_t *at = text.data;
    const uint8_t *end = span_end(text);
    size_t stored = 0;
    unsigned letters = 0; /* of the group that has begun */
    unsigned bits = 0;
    for (; at != end; at++) {
        if (letters == 0) {
            size_t groups = decode_groups(cpu, span_between(at, end), out + stored);
            at += 4 * groups;
            stored += 3 * groups;
        }
        if (at == end || (letter_values[*at] == NOT_A_LETTER && !is_skipped(*at, skip_spaces))) {
            break;
        }
        if (letter_values[*at] != NOT_A_LETTER) {
            bits = bits << 6 | letter_values[*at];
            if (letters > 0) {
                out[stored++] = (uint8_t)(bits >> (6 - 2 * letters));
            }
            letters = (letters + 1) % 4;
        }
    }
    *size = stored;
    return check_ending(at, end, letters, skip_spaces);
}
