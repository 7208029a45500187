/* A set that its reader offers in portions (see tensor/portions.h), of which options may want only
 * a few tensors. */
#ifndef READ_NARROW_H
#define READ_NARROW_H

#include "read/opened.h"

/* Lists enough of the set for selection to judge every option: its first records, and for each
 * option that names tensors, a record that it fits. If the records that `tensor`, `match` and
 * `exclude` leave are few, it lists those too, and the document then has no `portions`. */
bool opened_narrow(opened *o);

#endif
