/* Passing over long stretches of JSON without reading them. */
#ifndef NUMBER_SCAN_H
#define NUMBER_SCAN_H

#include "base/cpu.h"
#include "base/span.h"

typedef struct bracket_scan {
    uint64_t depth;  /* each of [ { ( adds 1, each of ] } ) takes 1 */
    uint64_t commas; /* how many were passed */
    bool has_reals;  /* a point or an ASCII letter was passed, so not all are integer literals */
} bracket_scan;

/* Starts with a depth above 0. Returns the place after the bracket that brings the depth to 0, or
 * the place of the first of " ' / before that, or `end`. */
const uint8_t *scan_brackets(cpu_level cpu, const uint8_t *at, const uint8_t *end,
                             bracket_scan *scan);

/* Starts outside a string, and passes a stretch of a list such as `,"12","-3"`, adding its commas
 * to the scan, those in strings too. It may stop anywhere outside a string. */
const uint8_t *scan_quoted_integers(const uint8_t *at, const uint8_t *end, bracket_scan *scan);

/* The first byte that is `quote`, a backslash, below 0x20 or above 0x7f; or `end`. */
const uint8_t *scan_plain_text(cpu_level cpu, const uint8_t *at, const uint8_t *end, uint8_t quote);

#endif
