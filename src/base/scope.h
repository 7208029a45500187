/* Changes to a job's state that undo themselves where the enclosing block ends, however it is
 * left. Each macro is a statement, and a block has at most one of each kind. */
#ifndef BASE_SCOPE_H
#define BASE_SCOPE_H

#include "base/context.h"

typedef struct focus_scope {
    context *cx;
    job_focus focus;
} focus_scope;

static inline focus_scope focus_scope_open(context *cx) {
    return (focus_scope){cx, cx->job->focus};
}

static inline void focus_scope_close(const focus_scope *before) {
    before->cx->job->focus = before->focus;
}

/* For a block that opens another file or takes off a wrapper: afterwards, errors are placed where
 * they were before. */
#define FOCUS_SCOPE(cx)                                                                            \
    __attribute__((cleanup(focus_scope_close), unused)) const focus_scope focus_before =           \
        focus_scope_open(cx)

/* In this block, errors and warnings speak of the tensor of that name, or if it is NULL, of none.
 */
#define SUBJECT_SCOPE(within, name)                                                                \
    FOCUS_SCOPE(within);                                                                           \
    focus_before.cx->job->focus.subject = (name)

typedef struct progress_scope {
    context *cx;
    float stage_start, stage_end;
} progress_scope;

static inline progress_scope progress_scope_open(context *cx) {
    progress_scope before = {cx, cx->job->stage_start, cx->job->stage_end};
    cx->job->stage_start = cx->job->stage_end =
        atomic_load_explicit(&cx->job->progress, memory_order_relaxed);
    return before;
}

static inline void progress_scope_close(const progress_scope *before) {
    before->cx->job->stage_start = before->stage_start;
    before->cx->job->stage_end = before->stage_end;
}

/* Progress stands still in this block. Work on one small part, such as a batch, would otherwise
 * report its own progress as the job's. */
#define STILL_PROGRESS_SCOPE(cx)                                                                   \
    __attribute__((cleanup(progress_scope_close), unused)) const progress_scope progress_before =  \
        progress_scope_open(cx)

#endif
