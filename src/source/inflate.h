/* gzip, zlib and the deflate of a zip, counted against the job's limit as they grow. */
#ifndef TENCONV_SOURCE_INFLATE_H
#define TENCONV_SOURCE_INFLATE_H

#include "base/context.h"

/* By the first bytes. Those of zlib could also start some text or message. */
typedef enum packing { NOT_PACKED, PERHAPS_PACKED, SURELY_PACKED } packing;

packing packing_of(span bytes);

/* Replaces gzip, of any count of members, or zlib by what it holds. */
bool inflate_stream(context *cx, span *bytes);

/* Likewise bare deflate, which is said to hold `size` bytes. */
bool inflate_member(context *cx, span *bytes, uint64_t size);

bool refuse_second_layer(context *cx);

#endif
