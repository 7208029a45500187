/* Snappy's raw format: a length, then literals and copies of earlier output. */
#ifndef FORMAT_WEIGHTS_SNAPPY_H
#define FORMAT_WEIGHTS_SNAPPY_H

#include "base/context.h"

/* The output is in the arena, and at most 22 times as long. */
bool snappy_expand(context *cx, span packed, span *plain);

#endif
