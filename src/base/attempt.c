#include "base/attempt.h"

void attempt_start(context *cx, attempt *before) {
    before->focus = focus_scope_open(cx);
    before->had_error = cx->job->error.code != TENCONV_OK;
    if (before->had_error) {
        before->error = cx->job->error;
    }
    memcpy(before->warnings, cx->job->warnings, cx->job->warning_count * sizeof *cx->job->warnings);
    memcpy(before->losses, cx->job->losses, sizeof cx->job->losses);
    before->warning_count = cx->job->warning_count;
    before->tensor_bytes = cx->job->tensor_bytes;
    before->borrowed_bytes = cx->job->borrowed_bytes;
    before->message_bytes = cx->job->message_bytes;
    before->inflated_bytes = cx->job->inflated_bytes;
    cx->job->warning_count = 0;
    forgive(cx);
}

void attempt_keep(const attempt *before) {
    context *cx = before->focus.cx;
    if (before->had_error && cx->job->error.code == TENCONV_OK) {
        cx->job->error = before->error;
    }
    memcpy(cx->job->warnings, before->warnings, before->warning_count * sizeof *cx->job->warnings);
    memcpy(cx->job->losses, before->losses, sizeof cx->job->losses);
    cx->job->warning_count = before->warning_count;
    cx->job->tensor_bytes = before->tensor_bytes;
    cx->job->borrowed_bytes = before->borrowed_bytes;
    cx->job->message_bytes = before->message_bytes;
    cx->job->advised = NULL;
    focus_scope_close(&before->focus);
}

void attempt_drop(const attempt *before) {
    context *cx = before->focus.cx;
    forgive(cx);
    cx->job->inflated_bytes = before->inflated_bytes;
    attempt_keep(before);
}
