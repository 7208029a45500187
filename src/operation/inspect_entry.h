/* One tensor in inspect's report, and in the task's summaries. */
#ifndef OPERATION_INSPECT_ENTRY_H
#define OPERATION_INSPECT_ENTRY_H

#include "operation/task.h"
#include "json/out.h"

void inspect_tensor(task *work, json_out *out, const tensor *t);

/* For one whose type TensorFlow lacks: the error of loading it becomes its `problem`. */
void inspect_foreign(task *work, json_out *out, const tensor *listed);

#endif
