/* Finds the values of the selected tensors, checks them against the options, and casts them. */
#include "operation/read.h"
#include "operation/select.h"
#include "transform/cast.h"
#include "values/proto.h"
#include "values/weight.h"

/* The options supply only what the input lacks, so where it has its own they must agree. */
static bool check_hints(context *cx, const tensor *t, const tensor_hints *hints) {
    if (hints->dtype && dtype_of(hints->dtype) != t->dtype) {
        return reject(
            cx, TENCONV_INVALID_DTYPE, t->at,
            "the option dtype says %s, but the input says %s: to convert the values, use cast=%s",
            dtype_of(hints->dtype)->name, t->dtype->name, dtype_of(hints->dtype)->name);
    }
    if (hints->shape && !shape_matches(t->shape, *hints->shape)) {
        return reject(
            cx, TENCONV_INVALID_SHAPE, t->at,
            "the option shape says %s, but the input says %s: the option only supplies a shape "
            "that is missing",
            shape_phrase(*hints->shape).text, shape_phrase(t->shape).text);
    }
    return true;
}

bool job_passes(const tenconv_job *job, const format *to, const tensor *t) {
    return to && to->has_protos && tensor_passes(t, (storage)job->options.choice[OPTION_STORAGE]);
}

/* The dtype to cast to, which is the tensor's own if there is nothing to do; or NULL. */
static const dtype *cast_target(context *cx, const tensor *t, const tensor_option *cast,
                                bool may_skip) {
    const dtype *target = cast ? dtype_of(cast->dtype) : t->dtype;
    if (!cast || (may_skip && dtype_size(t->dtype) == 0 && dtype_size(target))) {
        return t->dtype;
    }
    if (dtype_size(t->dtype) == 0 || dtype_size(target) == 0) {
        report(cx, TENCONV_INVALID_DTYPE, NULL,
               "%s does not cast to %s: only numbers and bools cast", t->dtype->name, target->name);
        return NULL;
    }
    return target;
}

static bool load_tensor(tenconv_job *job, const format *to, tensor *t, tensor_options own,
                        const tensor_options *shared) {
    context *cx = &job->cx;
    bool may_skip_cast = job->doc.is_set && !own.cast;
    own.dtype = own.dtype ? own.dtype : shared->dtype;
    own.shape = own.shape ? own.shape : shared->shape;
    tensor_hints hints = {own.dtype ? own.dtype->dtype : 0, own.shape ? &own.shape->shape : NULL,
                          !option_is_switched(&job->options, OPTION_CHECK)};
    if (!t->load(cx, t, &hints) || !hints.check) {
        return !failed(cx);
    }
    const dtype *target =
        check_hints(cx, t, &hints)
            ? cast_target(cx, t, own.cast ? own.cast : shared->cast, may_skip_cast)
            : NULL;
    if (!target) {
        return false;
    }
    t->is_changed = target != t->dtype;
    bool passes = job_passes(job, to, t);
    uint64_t count = to && !passes ? t->count : t->stored;
    if (!charge_tensor(cx, t->is_changed ? saturating_mul(count, dtype_size(target))
                                         : tensor_weight(t, count))) {
        return false;
    }
    if (t->stored < t->count && !passes) {
        add_warning(cx, TENCONV_IMPLIED_VALUES,
                    "the shape %s holds %" PRIu64 " value%s, but the input lists %" PRIu64 ": %s",
                    shape_phrase(t->shape).text, t->count, plural(t->count), t->stored,
                    dtype_holds_messages(t->dtype) ? "the rest are empty messages"
                    : t->stored                    ? "the last one repeats"
                                                   : "all are zero or empty");
    }
    return !t->is_changed || tensor_cast(cx, t, target);
}

bool job_load_tensors(tenconv_job *job, const format *to) {
    context *cx = &job->cx;
    document *doc = &job->doc;
    selection chosen;
    bool going = job_select(job, to, &chosen);
    for (size_t i = 0; going && i < document_count(doc); i++) {
        document_focus(cx, doc, document_tensor(doc, i));
        going = load_tensor(job, to, document_tensor(doc, i), chosen.own[i], chosen.shared);
    }
    cx->subject = NULL;
    if (going && job->options.is_given[OPTION_NAME] && (!doc->is_set || (to && !to->info.many))) {
        document_tensor(doc, 0)->name = job->options.text[OPTION_NAME];
        document_tensor(doc, 0)->is_named = true;
    }
    return going && !failed(cx);
}
