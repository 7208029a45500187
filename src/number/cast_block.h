/* The common casts, on a fixed number of values so that compilers vectorize them. */
#ifndef NUMBER_CAST_BLOCK_H
#define NUMBER_CAST_BLOCK_H

#include "number/cast_narrow.h"

/* Casts CAST_BLOCK values, and sets *lost if one was NUMBER_LOST. Returns false, with `out` perhaps
 * scribbled on, if a value does not fit or needs more care. */
bool cast_block(number_type from, const uint8_t *values, number_type to, uint8_t *out, bool *lost);

#endif
