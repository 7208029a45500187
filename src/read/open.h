/* From the inputs of one role to the format of their document. */
#ifndef TENCONV_READ_OPEN_H
#define TENCONV_READ_OPEN_H

#include "read/opened.h"

/* Unwraps them, and finds their format. Several are a folder, or the parts of a merged set. */
bool opened_detect(opened *o, const tenconv_input *const *inputs, size_t count);

#endif
