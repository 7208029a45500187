#include "number/type.h"

const number_traits *number_traits_of(number_type type) {
    static const number_traits traits[NUMBER_TYPES] = {
#include "number/type_traits.inc"
    };
    return &traits[type];
}
