/* Why text that starts as JSON does is in no format. */
#ifndef FORMAT_UNDETECTED_JSON_H
#define FORMAT_UNDETECTED_JSON_H

#include "base/context.h"

/* Always fails: with the fault in its syntax, or with what its keys lack. */
bool refuse_json(context *cx, span content);

#endif
