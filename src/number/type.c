#include "number/layout.h"

const number_traits *number_traits_of(number_type type) {
    return &type_traits[type];
}
