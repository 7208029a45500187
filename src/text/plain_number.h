/* Stores a number that was just scanned, if nothing is to be said about it. */
#ifndef TEXT_PLAIN_NUMBER_H
#define TEXT_PLAIN_NUMBER_H

#include "number/outrun.h"

/* False where literal_number, or with `watches_digits` literal_keeps_digits, would speak. */
SPECIALIZED bool store_plain_number(number_type type, const decimal *number, bool watches_digits,
                                    uint8_t *out) {
    switch (type) {
    case NUMBER_FLOAT32:
        return decimal_store(NUMBER_FLOAT32, number, out) == NUMBER_OK &&
               !(watches_digits && decimal_outruns(number, (uint32_t)load_uint(out, 4)));
    case NUMBER_INT32:
        return decimal_store(NUMBER_INT32, number, out) == NUMBER_OK;
    default:
        return decimal_store(type, number, out) == NUMBER_OK;
    }
}

#endif
