/* From a detected document to the list of its tensors, and better errors where reading fails. */
#ifndef READ_LIST_H
#define READ_LIST_H

#include "read/opened.h"

/* Lists its tensors. opened_list then leaves only those that are wanted. */
bool opened_list_all(opened *o);
bool opened_list(opened *o);

/* After that, for work that cannot go a portion at a time: if the document has `portions`, lists
 * and selects them all. */
bool opened_list_whole(opened *o);

/* Before listing: asks for a record only of those files that have records. */
void opened_pick_only_records(opened *o);

/* Makes the error of a later step name its likely cause. Returns false. */
bool opened_explain(const opened *o);

#endif
