#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H
#include <stdint.h>
uint64_t random_next(uint64_t *state);
#endif
