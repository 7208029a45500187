/* Which of a document's tensors are wanted, and which options each one has. */
#ifndef READ_SELECT_H
#define READ_SELECT_H

#include "read/opened.h"

/* Checks that names are unique, and leaves in the document only the tensors that are wanted. */
bool opened_select(opened *o);

/* The value of an option for one tensor: its own, or else the one for all; or NULL. */
const option_value *opened_option(const opened *o, size_t index, option_id id);

/* The error for a name that no tensor has. */
bool refuse_tensor_name(context *cx, const document *doc, span name);

#endif
