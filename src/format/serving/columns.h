/* What the probes of the serving bodies share: all of them may have "inputs" or "outputs". */
#ifndef FORMAT_SERVING_COLUMNS_H
#define FORMAT_SERVING_COLUMNS_H

#include "format/evidence.h"

/* The value of "inputs" for a request, or of "outputs" for a response. NULL if it is absent, or the
 * other keys make the body another: a request may have "outputs" too, and rows come first. */
const uint8_t *serving_columns(const format *kind, evidence *seen);

#endif
