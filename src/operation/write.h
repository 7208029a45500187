/* Plans the task's document as its answer, and says what the format had no place for. */
#ifndef OPERATION_WRITE_H
#define OPERATION_WRITE_H

#include "operation/task.h"

/* The format that the options or the caller ask for, or else the default. */
const format *task_target(const task *work);

/* Loads the tensors that are selected, and writes them. */
bool task_write(task *work, const format *to);

#endif
