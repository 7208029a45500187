/* Turns a pointer into the input into the offset, line and column that the user sees. */
#ifndef SOURCE_PLACE_H
#define SOURCE_PLACE_H

#include "text/characters.h"

enum { EXCERPT_REACH = 60, EXCERPT_BYTES = 2 * EXCERPT_REACH * 4 + 1 };

/* Each leaves `problem` alone if `at` is not in the input. `excerpt` must outlive `problem`. */
void place_in_bytes(span sent, const uint8_t *at, tenconv_problem *problem);
void place_in_text(const source_text *decoded, const uint8_t *at, tenconv_problem *problem,
                   char excerpt[EXCERPT_BYTES]);

#endif
