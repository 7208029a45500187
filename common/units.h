/* Sizes, durations and booleans as people write them. A parser that fails leaves its result alone.
 */
#ifndef COMMON_UNITS_H
#define COMMON_UNITS_H

#include <stdbool.h>
#include <stdint.h>

#define KIB ((uint64_t)1 << 10)
#define MIB ((uint64_t)1 << 20)
#define GIB ((uint64_t)1 << 30)

static inline uint64_t lower(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

/* "4096", "1.5 GiB", "64Mi", "10MB". Letter case is ignored. kB, MB, GB and TB are powers of 1000;
 * the other units, a lone K, M, G or T too, are powers of 1024. */
bool parse_bytes(const char *text, uint64_t *bytes);

/* "250ms", "1.5s", "2m", "1h", as nanoseconds. A bare number is seconds. */
bool parse_duration(const char *text, uint64_t *nanoseconds);

/* A whole number without a unit. */
bool parse_count(const char *text, uint64_t *count);

/* "true" or "false". */
bool parse_boolean(const char *text, bool *value);

typedef struct size_text {
    char text[32];
} size_text;

/* "256 MiB", or a count of bytes where no unit is exact. */
size_text format_bytes(uint64_t bytes);

#endif
