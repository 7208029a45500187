/* The files that a document refers to, by their paths from its own. */
#ifndef TENCONV_SOURCE_SIBLING_H
#define TENCONV_SOURCE_SIBLING_H

#include "source/source.h"

/* Opens the file, and focuses on it. `at` is the place of the reference in `from`, or NULL. */
const source *sibling_open(context *cx, const source *from, span path, const uint8_t *at);

/* Likewise, but NULL with no error if it is not there. */
const source *sibling_find(context *cx, const source *from, span path, const uint8_t *at);

#endif
