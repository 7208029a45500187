/* What to say about an input that no probe knows. */
#ifndef FORMAT_UNDETECTED_H
#define FORMAT_UNDETECTED_H

#include "format/evidence.h"

/* Always fails. */
bool refuse_undetected(evidence *seen);

#endif
