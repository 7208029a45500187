#ifndef NUMBER_READ_ONE_H
#define NUMBER_READ_ONE_H

#include "number/decimal.h"

/* Stores the strict JSON number at the start of a text that is not empty, and returns its end. NULL
 * if there is none, or the type cannot hold it. */
SPECIALIZED const uint8_t *take_number(number_type type, const uint8_t *at, const uint8_t *end,
                                       uint8_t *out, number_status *status) {
    decimal number;
    at = decimal_scan(at, end, &number);
    if (!number.is_json) {
        return NULL;
    }
    *status = decimal_store(type, &number, out);
    return *status <= NUMBER_LOST ? at : NULL;
}

/* The same, for a type that is not a constant. */
const uint8_t *read_one(number_type type, const uint8_t *at, const uint8_t *end, void *out,
                        number_status *status);

#endif
