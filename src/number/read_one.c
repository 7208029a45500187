#include "number/read_one.h"

const uint8_t *read_one(number_type type, const uint8_t *at, const uint8_t *end, void *out,
                        number_status *status) {
#define TAKE(constant) at = take_number(constant, at, end, out, status)
    SPECIALIZE(type, TAKE)
    return at;
}
