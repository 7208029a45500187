/* The library computes in the default floating-point environment, whatever its caller's is. */
#ifndef API_FLOATS_H
#define API_FLOATS_H

#include <fenv.h>

static inline void floats_restore(const fenv_t *callers) {
    fesetenv(callers);
}

/* The first statement of an entry point that may compute or parse. It rounds to nearest, keeps
 * subnormals and traps nothing until the function returns, and then gives the caller its own modes
 * and flags back. Callbacks run in between, so they see what C promises any function. */
#define USE_DEFAULT_FLOATS()                                                                       \
    __attribute__((cleanup(floats_restore))) fenv_t callers_floats;                                \
    fegetenv(&callers_floats);                                                                     \
    fesetenv(FE_DFL_ENV)

#endif
