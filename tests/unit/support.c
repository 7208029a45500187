#include "support.h"

uint64_t random_next(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (*state ^ *state >> 29) * 0x9e3779b97f4a7c15U;
}
