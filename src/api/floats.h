/* The library computes in the default floating-point environment, whatever its caller's is. */
#ifndef API_FLOATS_H
#define API_FLOATS_H

#include <fenv.h>
#include <stdbool.h>

typedef struct saved_floats {
    bool is_whole; /* else the modes were the default ones, and only `sse` is kept */
    unsigned sse;
    fenv_t whole;
} saved_floats;

void floats_use_default(saved_floats *callers);
void floats_restore(const saved_floats *callers);

/* The first statement of an entry point that may compute or parse. It rounds to nearest, keeps
 * subnormals and traps nothing until the function returns, and then gives the caller its own modes
 * and flags back. Callbacks run in between, so they see what C promises any function. */
#define USE_DEFAULT_FLOATS()                                                                       \
    __attribute__((cleanup(floats_restore))) saved_floats callers_floats;                          \
    floats_use_default(&callers_floats)

#endif
