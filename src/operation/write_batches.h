/* Writes rows a batch at a time. */
#ifndef OPERATION_WRITE_BATCHES_H
#define OPERATION_WRITE_BATCHES_H

#include "operation/workspace.h"

/* Loads every batch once, for its errors and warnings. Then `w` is set to write only the opening of
 * the answer, from tensors that lack their values, and the rows are the workspace's `rest`. False
 * after an error, and if the tensors are to be loaded whole. */
bool check_in_batches(workspace *work, writing *w);

#endif
