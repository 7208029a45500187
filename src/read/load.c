#include "read/load.h"

#include "read/list.h"
#include "read/select.h"
#include "transform/transform.h"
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

bool opened_passes(const opened *o, const format *to, const tensor *t) {
    return to && to->has_protos && tensor_passes(t, option_storage(o->options));
}

static void warn_of_short_list(context *cx, const tensor *t) {
    if (t->stored < t->count) {
        add_warning(cx, TENCONV_IMPLIED_VALUES,
                    "the shape %s holds %" PRIu64 " value%s, but the input lists %" PRIu64 ": %s",
                    shape_phrase(t->shape).text, t->count, plural(t->count), t->stored,
                    dtype_holds_messages(t->dtype) ? "the rest are empty messages"
                    : t->stored                    ? "the last one repeats"
                                                   : "all are zero or empty");
    }
}

/* Its value is NULL if the tensor at `index` has none for this transform. */
static transforming how_to_apply(const opened *o, size_t index, purpose aim, const transform *row) {
    const option_value *value = opened_option(o, index, row->option);
    return (transforming){o->cx, value, value && !value->has_name && o->doc.is_set, aim.to != NULL};
}

static bool has_transform(const opened *o, size_t index) {
    for (size_t i = 0; transform_at(i); i++) {
        if (opened_option(o, index, transform_at(i)->option)) {
            return true;
        }
    }
    return false;
}

static bool run_transforms(const opened *o, size_t index, purpose aim, tensor *t) {
    const transform *row = NULL;
    for (size_t i = 0; (row = transform_at(i)); i++) {
        transforming how = how_to_apply(o, index, aim, row);
        if (!how.value || (row->changes && !row->changes(&how, t))) {
            continue;
        }
        warn_of_short_list(o->cx, t);
        t->is_changed = true;
        if (!row->apply(&how, t)) {
            return false;
        }
    }
    return true;
}

static bool load_tensor(const opened *o, size_t index, purpose aim, tensor *t) {
    context *cx = o->cx;
    const option_value *type = opened_option(o, index, OPTION_DTYPE);
    const option_value *form = opened_option(o, index, OPTION_SHAPE);
    tensor_hints hints = {.dtype = type ? type->dtype : 0,
                          .shape = form ? &form->shape : NULL,
                          .check = option_is_true(o->options, OPTION_CHECK),
                          .skips_values = aim.skips_values && !has_transform(o, index)};
    if (!t->load(cx, t, &hints) || !hints.check) {
        return !failed(cx);
    }
    if (!check_hints(cx, t, &hints) || t->lacks_values || !run_transforms(o, index, aim, t)) {
        return !failed(cx);
    }
    bool passes = opened_passes(o, aim.to, t);
    if (!charge_tensor(cx, tensor_weight(t, aim.to && !passes ? t->count : t->stored))) {
        return false;
    }
    if (!passes && !t->is_changed) {
        warn_of_short_list(cx, t);
    }
    return !failed(cx);
}

bool opened_load(const opened *o, size_t index, purpose aim, tensor *t) {
    document_focus(o->cx, &o->doc, t);
    bool is_loaded = load_tensor(o, index, aim, t);
    o->cx->subject = NULL;
    const span *name = option_text(o->options, OPTION_NAME);
    if (name && (!o->doc.is_set || (aim.to && !aim.to->info.many))) {
        t->name = *name;
        t->is_named = true;
    }
    return is_loaded || opened_explain(o);
}

bool opened_load_all(opened *o, purpose aim) {
    for (size_t i = 0; i < document_count(&o->doc); i++) {
        if (!opened_load(o, i, aim, document_edit(&o->doc, i))) {
            return false;
        }
    }
    return true;
}
