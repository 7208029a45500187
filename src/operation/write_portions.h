/* Writes a very large set a portion at a time. */
#ifndef OPERATION_WRITE_PORTIONS_H
#define OPERATION_WRITE_PORTIONS_H

#include "operation/workspace.h"

/* Writes every portion once, only for its errors and warnings. The whole answer is then the
 * workspace's `rest`. False after an error, and if the set is to be listed whole. */
bool write_in_portions(workspace *work, const writing *w);

#endif
