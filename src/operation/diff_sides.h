/* The two documents of a diff, each read under the shared options and its own. */
#ifndef OPERATION_DIFF_SIDES_H
#define OPERATION_DIFF_SIDES_H

#include "base/sort.h"
#include "operation/workspace.h"

#include <math.h>

typedef struct diff_side {
    const char *role;
    opened read;
    context *scratch;  /* for the pair that is being compared; both sides have the same */
    options given;     /* its own, and the shared ones that they do not beat */
    size_t own_count;  /* the first of `given` */
    options selecting; /* those without the shared ones that are about the other side only */
} diff_side;

/* Lists both, and leaves the tensors that are wanted. The two live as long as the job. */
diff_side *diff_open_sides(workspace *work);

/* Makes errors and warnings speak of that side, until the enclosing block ends. */
#define SIDE_SCOPE(of)                                                                             \
    FOCUS_SCOPE((of)->read.cx);                                                                    \
    focus_before.cx->job->focus.side = (of)->role

static inline tenconv_comparison diff_blank_entry(void) {
    return (tenconv_comparison){.max_abs = NAN, .mean_abs = NAN, .max_rel = NAN, .cosine = NAN};
}

static inline bool diff_pairs_values(const workspace *work) {
    return option_choice(&work->options, OPTION_PAIR) != 0;
}

/* Finds a side's tensors by name. */
bool diff_index_names(const diff_side *side, name_index *names);

#endif
