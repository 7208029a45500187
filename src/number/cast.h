/* From one number type to another, rounded once: to the nearest, ties to even. */
#ifndef NUMBER_CAST_H
#define NUMBER_CAST_H

#include "number/type.h"

/* Exact for every type but 64-bit integers beyond 2^53, which are rounded. */
double number_to_double(number_type type, const void *value);

/* An integer or bool, sign-extended to 64 bits if its type is signed. */
uint64_t number_to_bits64(number_type type, const void *value);

/* Casts `count` values, and stops before the first that `to` cannot hold. Returns how many it
 * stored. *status says why it stopped, or else whether any value was NUMBER_LOST. A NaN stays NaN,
 * where `to` has one. */
size_t number_cast(number_type from, const void *values, size_t count, number_type to, void *out,
                   number_status *status);

/* number_to_double for many values. */
void number_widen(number_type type, const void *values, size_t count, double *out);

#endif
