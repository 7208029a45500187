/* A partitioned variable: each slice is a box of it, and an entry of the index by itself. */
#ifndef FORMAT_WEIGHTS_SLICES_H
#define FORMAT_WEIGHTS_SLICES_H

#include "format/weights/bundle.h"

/* Gives `t`, which `whole` described, the values of its slices. They must cover it exactly. */
bool slices_join(context *cx, bundle *all, span name, const bundle_entry *whole, tensor *t);

#endif
