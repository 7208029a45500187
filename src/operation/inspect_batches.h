/* inspect for tensors that are loaded a batch of rows at a time. */
#ifndef OPERATION_INSPECT_BATCHES_H
#define OPERATION_INSPECT_BATCHES_H

#include "operation/inspect_entry.h"
#include "operation/workspace.h"
#include "read/load.h"

/* The findings for each tensor; `t` is NULL in those of tensors that cannot be read. NULL after an
 * error, and if the tensors are to be loaded whole. */
findings *inspect_in_batches(workspace *work, purpose aim);

#endif
