/* Looks at 16 bytes at once, inline, for texts too short to pay for a call of a kernel. */
#ifndef TEXT_CHUNKS_H
#define TEXT_CHUNKS_H

#include "number/bits.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { TEXT_CHUNK = 16 };

/* Signed, so that the bytes above 0x7f are below the controls. */
typedef int8_t text_chunk __attribute__((vector_size(TEXT_CHUNK)));

static inline text_chunk chunk_at(const uint8_t *at) {
    text_chunk bytes;
    memcpy(&bytes, at, TEXT_CHUNK);
    return bytes;
}

/* A bit for each byte of a comparison that holds; the first is the lowest. */
static inline uint64_t chunk_bits(text_chunk holds) {
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)holds);
#else
    uint64_t words[2];
    memcpy(words, &holds, TEXT_CHUNK);
    const uint64_t places = UINT64_C(0x8040201008040201);
    return (words[0] & places) * EACH_BYTE(1) >> 56 | (words[1] & places) * EACH_BYTE(1) >> 56 << 8;
#endif
}

/* The builtin is a call where the processor may lack the instruction. */
static inline uint64_t count_set_bits(uint64_t bits) {
    bits -= bits >> 1 & EACH_BYTE(0x55);
    bits = (bits & EACH_BYTE(0x33)) + (bits >> 2 & EACH_BYTE(0x33));
    return ((bits + (bits >> 4)) & EACH_BYTE(0x0f)) * EACH_BYTE(1) >> 56;
}

/* The bytes that are not ASCII, or that JSON escapes. */
static inline uint64_t chunk_not_plain(text_chunk bytes) {
    return chunk_bits((bytes == '"') | (bytes == '\\') | (bytes < 0x20));
}

/* Takes a short string in double quotes whose bytes are ASCII and stand for themselves, and returns
 * its end. NULL for anything else, and perhaps near `end`. */
static inline const uint8_t *take_plain_string(const uint8_t *at, const uint8_t *end, span *text) {
    enum { MOST_CHUNKS = 4 };
    if (at == end || *at != '"') {
        return NULL;
    }
    const uint8_t *next = at + 1;
    for (int i = 0; i < MOST_CHUNKS && end - next >= TEXT_CHUNK; i++, next += TEXT_CHUNK) {
        uint64_t stops = chunk_not_plain(chunk_at(next));
        if (stops) {
            next += __builtin_ctzll(stops);
            *text = span_between(at + 1, next);
            return *next == '"' ? next + 1 : NULL;
        }
    }
    return NULL;
}

static inline uint64_t chunk_digits(text_chunk bytes) {
    return chunk_bits((bytes >= '0') & (bytes <= '9'));
}

/* Passes a short JSON number up to any exponent, with no branch on its length, and returns its end,
 * which is before `end`. NULL if there is none, and perhaps near `end`. */
static inline const uint8_t *pass_plain_decimal(const uint8_t *at, const uint8_t *end,
                                                bool *has_point) {
    if (end - at < 2 * TEXT_CHUNK + 2) {
        return NULL;
    }
    at += *at == '-';
    uint64_t others =
        ~(chunk_digits(chunk_at(at)) | chunk_digits(chunk_at(at + TEXT_CHUNK)) << TEXT_CHUNK);
    int whole = __builtin_ctzll(others);
    *has_point = at[whole] == '.';
    int size = __builtin_ctzll(others & (others - *has_point));
    bool starts_well = (whole == 1) | ((whole > 1) & (*at != '0'));
    return starts_well && size != whole + 1 && size < 2 * TEXT_CHUNK ? at + size : NULL;
}

/* Copies 4 to 16 bytes with no branch on their number, and returns a chunk of just such bytes. */
static inline text_chunk copy_few(uint8_t *out, span bytes) {
    typedef uint32_t quarters __attribute__((vector_size(TEXT_CHUNK)));
    size_t last = bytes.size - 4;
    size_t inner = bytes.size > 8 ? 4 : 0;
    const size_t places[] = {0, inner, last - inner, last};
    quarters copied = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        copied[i] = (uint32_t)load_uint(bytes.data + places[i], 4);
        store_uint(out + places[i], 4, copied[i]);
    }
    return (text_chunk)copied;
}

static inline bool is_few(size_t size) {
    return size - 4 <= TEXT_CHUNK - 4;
}

/* put_span for bytes that are mostly few. */
static inline uint8_t *put_short(uint8_t *out, span bytes) {
    if (!is_few(bytes.size)) {
        return put_span(out, bytes);
    }
    copy_few(out, bytes);
    return out + bytes.size;
}

/* Whether `at` starts with these bytes, of which it has as many. For names and keys. */
static inline bool starts_as(const uint8_t *at, span bytes) {
    if (!is_few(bytes.size)) {
        return span_equal((span){bytes.size, at}, bytes);
    }
    size_t width = bytes.size < 8 ? 4 : 8;
    size_t last = bytes.size - width;
    return load_uint(at, width) == load_uint(bytes.data, width) &&
           load_uint(at + last, width) == load_uint(bytes.data + last, width);
}

#endif
