/* scan_brackets on a job's threads. */
#ifndef JSON_LONG_SCAN_H
#define JSON_LONG_SCAN_H

#include "base/context.h"
#include "number/scan.h"

enum { LONG_SCAN_BLOCK = 512 * 1024 }; /* bytes; the first is scanned alone */

/* As scan_brackets, with the same result whatever the threads. */
const uint8_t *long_scan_brackets(context *cx, const uint8_t *at, const uint8_t *end,
                                  bracket_scan *scan);

#endif
