/* Skimming JSON that is thick with short strings, or that is short itself. */
#ifndef JSON_PLAIN_SCAN_H
#define JSON_PLAIN_SCAN_H

#include "number/scan.h"

enum { PLAIN_SCAN_BLOCK = 64 }; /* bytes; among longer strings, scan_plain_json does not pay */

/* As scan_brackets, but it also passes strings of plain ASCII in double quotes, and may stop
 * anywhere outside a string. */
const uint8_t *scan_plain_json(const uint8_t *at, const uint8_t *end, bracket_scan *scan);

/* Passes a plain decimal, a plain string or a flat list of numbers, if it is short, and returns its
 * end; else NULL. Only then does it add to the scan's commas and has_reals. */
const uint8_t *scan_short_value(const uint8_t *at, const uint8_t *end, bracket_scan *scan);

/* Whether a number that reaches `at` surely ends there. */
static inline bool ends_plain_number(const uint8_t *at, const uint8_t *end) {
    return at == end || *at == ',' || *at == ']' || *at == '}' || *at == ' ' || *at == '\n';
}

#endif
