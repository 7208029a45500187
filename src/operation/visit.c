#include "operation/visit.h"

visit visit_start(context *scratch) {
    const job_state *job = scratch->job;
    return (visit){scratch, job->tensor_bytes, job->message_bytes, job->borrowed_bytes,
                   .refunded = 0};
}

bool visit_load(context *scratch, const opened *o, size_t index, purpose aim, tensor *t) {
    context *cx = o->cx;
    const tensor *listed = document_tensor(&o->doc, index);
    opened brief = opened_in(o, scratch);
    *t = *listed;
    bool is_loaded = opened_load(&brief, index, aim, t);
    if (is_loaded && t->name.data != listed->name.data) {
        t->name = text_copy(cx, t->name);
    }
    return is_loaded && shape_copy(cx, &t->shape, t->shape.dims, t->shape.rank);
}

static const char *take_sentence(context *cx) {
    const char *sentence = cx->job->error.detail + cx->job->error.subject_bytes;
    return forgive(cx) ? (const char *)text_copy(cx, span_of(sentence)).data : NULL;
}

const char *visit_take_holes(const opened *o, const tensor *t) {
    bool is_listed = t->wanted_filling && !option_is_true(o->options, OPTION_FINITE);
    return is_listed ? take_sentence(o->cx) : NULL;
}

const char *visit_take_problem(const opened *o, const tensor *t) {
    context *cx = o->cx;
    bool is_problem = cx->job->error.code == TENCONV_UNREPRESENTABLE && !t->dtype &&
                      o->doc.is_set && !option_is_true(o->options, OPTION_STRICT) &&
                      !option_is_true(o->options, OPTION_FINITE);
    return is_problem ? take_sentence(cx) : NULL;
}

void visit_release(visit *v) {
    context *cx = v->scratch;
    if (failed(cx)) {
        return;
    }
    scratch_clear(cx);
    input_passed(cx, cx->job->tensor_bytes - v->tensor_bytes + cx->job->borrowed_bytes -
                         v->borrowed_bytes);
    v->borrowed_bytes = cx->job->borrowed_bytes;
    uint64_t refund =
        least(cx->job->tensor_bytes - v->tensor_bytes, linear_allowance(cx) - v->refunded);
    v->refunded += refund;
    v->tensor_bytes = cx->job->tensor_bytes -= refund;
    cx->job->message_bytes = v->message_bytes;
}
