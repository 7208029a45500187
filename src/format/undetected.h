/* What to say about an input that no probe knows. */
#ifndef FORMAT_UNDETECTED_H
#define FORMAT_UNDETECTED_H

#include "format/evidence.h"

/* Always fails. */
bool refuse_undetected(evidence *seen);

/* Likewise for an archive or a directory. `other` is its format, where that is not `from`. */
bool refuse_undetected_folder(context *cx, const folder *all, const format *from,
                              const format *other);

#endif
