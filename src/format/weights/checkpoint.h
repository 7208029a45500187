#ifndef FORMAT_WEIGHTS_CHECKPOINT_H
#define FORMAT_WEIGHTS_CHECKPOINT_H

#include "format/format.h"

/* Adds the tensors of the checkpoint whose index file is `index`, and leaves that in focus. */
bool checkpoint_list(context *cx, const source *index, document *doc);

#endif
