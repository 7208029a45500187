#ifndef NUMBER_READ_ONE_H
#define NUMBER_READ_ONE_H

#include "number/type.h"

/* Stores the strict JSON number at the start of a text that is not empty, and returns its end. NULL
 * if there is none, or the type cannot hold it. */
const uint8_t *read_one(number_type type, const uint8_t *at, const uint8_t *end, void *out,
                        number_status *status);

#endif
