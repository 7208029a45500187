/* Looks at tensors one after another, and holds in memory only those that it is looking at. */
#ifndef OPERATION_VISIT_H
#define OPERATION_VISIT_H

#include "base/scratch.h"
#include "operation/workspace.h"
#include "read/load.h"

typedef struct visit {
    context *scratch; /* that the tensors are loaded into */
    /* As the job counted them before these tensors. */
    uint64_t tensor_bytes, message_bytes, borrowed_bytes;
    uint64_t refunded; /* of what earlier tensors counted against max_tensor */
} visit;

visit visit_start(context *scratch);

/* Loads a copy of the tensor at `index`. Its name and its shape last as long as `o`. */
bool visit_load(context *scratch, const opened *o, size_t index, purpose aim, tensor *t);

/* If loading `t` failed only because TensorFlow lacks its type, or its values are elsewhere, a set
 * may go on without it: this forgets the error, and gives its sentence. Otherwise NULL. */
const char *visit_take_problem(const opened *o, const tensor *t);

/* Likewise, if it failed only for missing values that its dtype cannot hold. */
const char *visit_take_holes(const opened *o, const tensor *t);

/* Frees the values of all tensors that were loaded, so the plan must not point into them. They no
 * longer count against max_tensor, as long as all together stay linear in the input. After an error
 * it frees nothing, since the error's place may be among them. */
void visit_release(visit *v);

#endif
