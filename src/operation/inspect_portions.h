/* inspect for a very large set, whose report and summaries are made a portion at a time. */
#ifndef OPERATION_INSPECT_PORTIONS_H
#define OPERATION_INSPECT_PORTIONS_H

#include "operation/workspace.h"
#include "json/out.h"

/* Loads every tensor once, for its errors and warnings. Their entries, which `out` is ready for,
 * are then the workspace's `rest`. `out` goes on with what follows them. False after an error, and
 * if the set is to be listed whole. */
bool inspect_in_portions(workspace *work, json_out *out);

/* After that: makes the summaries again, and gives each to `look`. */
bool inspect_each_summary(workspace *work, tenconv_summary_visitor *look, void *its_context);

/* Likewise, but adds them to the workspace's `summaries`. */
bool inspect_keep_summaries(workspace *work);

#endif
