#include "operation/fit.h"

#include "operation/misfits.h"
#include "operation/model.h"
#include "operation/portion_walk.h"
#include "operation/sample.h"
#include "read/list.h"
#include "read/load.h"
#include "read/select.h"
#include "read/selector.h"
#include "read/stacked.h"

typedef struct fitting {
    const signature *wanted;
    name_index inputs;
    offered *tensors; /* one for each that is selected */
    bool has_given_name;
} fitting;

static void supply_dtype(opened *o, size_t index, const dtype *type, bool hides_name) {
    /* These two start from other values than the model gets. */
    if (!opened_may_have(o, index, OPTION_UNPACK) && !opened_may_have_arithmetic(o, index)) {
        document_edit(&o->doc, index)->fallback = type->value;
        document_edit(&o->doc, index)->is_named_by_fit = hides_name;
    }
}

/* The dtype of the input that has the tensor's name goes to it, or to the columns of a stack. */
static void supply_dtypes(opened *o, const fitting *fit, size_t index) {
    const span *given = o->doc.is_set ? NULL : option_text(o->options, OPTION_NAME);
    size_t found =
        name_index_find(&fit->inputs, given ? *given : document_tensor(&o->doc, index)->name);
    const dtype *type = found == SIZE_MAX ? NULL : fit->wanted->inputs[found].dtype;
    if (type && !o->columns) {
        supply_dtype(o, index, type, fit->has_given_name);
    }
    for (size_t i = 0; type && o->columns && i < document_count(&o->columns->doc); i++) {
        supply_dtype(o->columns, i, type, fit->has_given_name);
    }
}

/* Before selection, so that an option such as cast=NAME:DTYPE finds it. */
static bool name_lone_tensor(opened *o, const signature *wanted) {
    if (document_count(&o->doc) != 1 || document_tensor(&o->doc, 0)->is_named) {
        return false;
    }
    const span *name = option_text(o->options, OPTION_NAME);
    if (!name && wanted->input_count != 1) {
        return false;
    }
    tensor *t = document_edit(&o->doc, 0);
    t->name = text_copy(o->cx, name ? *name : wanted->inputs[0].name);
    t->is_named = true;
    return true;
}

static bool start_fit(workspace *work) {
    opened *o = &work->read;
    const document *model = model_open(work);
    const signature *wanted = model ? model_choose(o, model) : NULL;
    fitting *fit = wanted ? allocate(o->cx, 1, sizeof *fit) : NULL;
    if (!fit) {
        return false;
    }
    *fit = (fitting){wanted, .has_given_name = name_lone_tensor(o, wanted)};
    work->fit = fit;
    return name_index_build(o->cx, &fit->inputs, wanted->inputs, wanted->input_count, sizeof(port));
}

static const char *naming_option(const opened *o, const tensor *t) {
    bool has_name = !o->doc.is_set && o->options->plain[OPTION_NAME];
    return has_name ? "name" : o->columns && !t->listed_name ? "stack" : NULL;
}

static bool prepare_tensors(opened *o, fitting *fit) {
    fit->tensors = allocate_zeroed(o->cx, document_count(&o->doc), sizeof(offered));
    for (size_t i = 0; fit->tensors && i < document_count(&o->doc); i++) {
        const tensor *t = document_tensor(&o->doc, i);
        fit->tensors[i] = (offered){t->name,
                                    t->is_named,
                                    tensor_listed_name(t),
                                    .is_renamed = t->listed_name != NULL,
                                    .named_by = naming_option(o, t),
                                    .is_ragged = o->chosen[i].column != NULL};
        supply_dtypes(o, fit, i);
    }
    return fit->tensors != NULL;
}

static bool has_model(const workspace *work) {
    for (size_t i = 0; i < VECTOR_COUNT(work->inputs, tenconv_input); i++) {
        if (strcmp(VECTOR_ITEMS(work->inputs, tenconv_input)[i].role, FIT_ROLES[0]) == 0) {
            return true;
        }
    }
    return false;
}

bool workspace_list(workspace *work) {
    opened *o = &work->read;
    bool samples = work->options.plain[OPTION_SAMPLE];
    bool fits = has_model(work);
    if (!samples && !fits) {
        const option_value *const *given = work->options.plain;
        bool needs_all = given[OPTION_STACK] || given[OPTION_RENAME];
        o->request.most_listed = most_listed_records(work);
        return opened_list(o) && (!needs_all || opened_list_whole(o)) && opened_stack_and_rename(o);
    }
    if (!option_is_true(o->options, OPTION_CHECK)) {
        return refuse_unchecked(o->cx, fits ? "fit" : "sample");
    }
    return (samples ? sample_list(o) : opened_list_all(o)) && (!fits || start_fit(work)) &&
           (opened_select(o, o->options) || opened_explain(o)) && opened_stack_and_rename(o) &&
           (!fits || prepare_tensors(o, work->fit));
}

void fit_note(workspace *work, size_t index, const tensor *t) {
    if (work->fit) {
        offered *noted = &work->fit->tensors[index];
        noted->name = t->name;
        noted->is_named = t->is_named;
        noted->dtype = t->dtype;
        noted->is_inferred = t->is_inferred;
        noted->shape = t->shape;
    }
}

bool fit_check(workspace *work) {
    const fitting *fit = work->fit;
    return !failed(&work->cx) &&
           (!fit || misfits_check(&work->cx, fit->wanted, &fit->inputs, fit->tensors,
                                  document_count(&work->read.doc)));
}
