#include "tensor/holes.h"

#include "base/ascii.h"
#include "base/remedy.h"
#include "number/parse.h"
#include "source/source.h"

/* The dtype that this value alone would be inferred as. */
static const dtype *suggested_by(span value, const tensor_hints *hints) {
    bool is_json = false;
    numeral_kind form = number_classify(value, &is_json);
    if (form != NUMERAL_NONE) {
        return form == NUMERAL_INTEGER ? dtype_of(DTYPE_INT32) : infer_first_float(hints, false);
    }
    bool is_bool = same_in_any_case(value, "true") || same_in_any_case(value, "false");
    return dtype_of(is_bool ? DTYPE_BOOL : DTYPE_STRING);
}

static bool is_refusal(const missing_hint *hint) {
    return same_in_any_case(hint->value, "refuse");
}

const missing_hint *holes_hint(const tensor_hints *hints, const dtype *seen) {
    const dtype *type = hinted_dtype(hints) ? dtype_of(hinted_dtype(hints)) : seen;
    const missing_hint *hint = !type || type->kind == KIND_FLOAT ? &hints->missing_floats
                               : dtype_is_integer(type)          ? &hints->missing_integers
                                                                 : &hints->missing_others;
    bool passes_over = hint->is_bare && type && type->kind == KIND_STRING && !is_refusal(hint);
    return hint->given && !passes_over ? hint : NULL;
}

bool holes_are_refused(const tensor_hints *hints, const dtype *seen) {
    const missing_hint *hint = holes_hint(hints, seen);
    return hint && is_refusal(hint);
}

/* Starts an error at the first hole. */
static void report_holes(context *cx, const holes *found) {
    SOURCE_SCOPE(cx, found->origin ? found->origin : cx->job->focus.source);
    report(cx, TENCONV_INVALID_VALUE, found->first_at,
           "%" PRIu64 " value%s missing, %sin row %" PRIu64 " (from 0)", found->count,
           found->count == 1 ? " is" : "s are", found->count == 1 ? "" : "the first ",
           found->first_row);
}

static bool refuse_as_told(context *cx, const holes *found, const missing_hint *hint) {
    report_holes(cx, found);
    fault_add(cx, ", which the option missing refuses: fill in the table, or leave that out");
    remedy_drop_given(cx, hint->given);
    return false;
}

static bool refuse_unfilled(context *cx, tensor *t, const holes *found, const dtype *type) {
    t->wanted_filling = type->kind == KIND_BOOL ? "false" : "0";
    report_holes(cx, found);
    fault_add(cx, ", and %s has no NaN: give a value for them, such as " ADVISED_OWN("missing=%s"),
              type->name, t->wanted_filling);
    remedy_set_own(cx, "missing", t->wanted_filling);
    return false;
}

static bool refuse_filling(context *cx, const holes *found, span value, const dtype *type) {
    const char *instead = type->kind == KIND_BOOL ? "false" : "0";
    report_holes(cx, found);
    fault_add(
        cx,
        ", and %s is no %s like the others: give one that is, such as " ADVISED_OWN("missing=%s"),
        quote(value).text, type->kind == KIND_BOOL ? "bool" : "number", instead);
    remedy_set_own(cx, "missing", instead);
    return false;
}

static bool is_nan(span value) {
    return same_in_any_case(value, "nan");
}

/* With a value that was given, the column is inferred as if its holes held that. */
static bool plan_given(context *cx, const tensor_hints *hints, const holes *found,
                       hole_filling *plan) {
    const dtype *own = suggested_by(plan->text, hints);
    const dtype *type = plan->type;
    if (!type || type->kind == KIND_STRING) {
        plan->type = type ? type : own;
        return true;
    }
    bool fits = type->kind == KIND_BOOL
                    ? own->kind == KIND_BOOL || span_is(plan->text, "0") || span_is(plan->text, "1")
                    : own->kind == KIND_INT || own->kind == KIND_FLOAT;
    if (!hinted_dtype(hints) && type->kind == KIND_INT && own->kind == KIND_FLOAT) {
        plan->type = own;
    }
    return fits || refuse_filling(cx, found, plan->text, type);
}

/* The dtype that would have to hold a NaN, and cannot; or NULL. A slice may leave the holes out
 * before a cast meets them. */
static const dtype *lacks_nan(const tensor_hints *hints, const dtype *type) {
    if (type && (type->kind == KIND_BOOL || (hinted_dtype(hints) && dtype_is_integer(type)))) {
        return type;
    }
    const dtype *cast = hints->cast && hints->wanted != LOAD_PART ? dtype_of(hints->cast) : NULL;
    return cast && dtype_is_integer(cast) ? cast : NULL;
}

bool holes_plan(context *cx, tensor *t, const tensor_hints *hints, const holes *found,
                const dtype *seen, hole_filling *plan) {
    const missing_hint *hint = holes_hint(hints, seen);
    if (hint && is_refusal(hint)) {
        return refuse_as_told(cx, found, hint);
    }
    const dtype *type = hinted_dtype(hints) ? dtype_of(hinted_dtype(hints)) : seen;
    bool is_text = type && type->kind == KIND_STRING;
    *plan = (hole_filling){type, hint ? hint->value : span_of(is_text ? "" : "nan"), hint != NULL};
    if (!is_text && is_nan(plan->text) && lacks_nan(hints, type)) {
        return refuse_unfilled(cx, t, found, lacks_nan(hints, type));
    }
    if (hint) {
        return plan_given(cx, hints, found, plan);
    }
    plan->type = !type                    ? infer_first_float(hints, false)
                 : type->kind == KIND_INT ? dtype_of(DTYPE_FLOAT64)
                                          : type;
    return true;
}

bool holes_store(context *cx, const hole_filling *plan, number_guess guess, void *out) {
    span text = plan->text;
    if (guess.type->kind == KIND_STRING) {
        *(span *)out = text;
        return true;
    }
    if (guess.type->kind == KIND_BOOL) {
        *(uint8_t *)out = to_lower(text.data[0]) == 't' || text.data[0] == '1';
        return true;
    }
    if (infer_store(cx, guess, text, text.data, out)) {
        return true;
    }
    fault_add(cx, ". It stands for the missing values");
    return false;
}

void holes_warn(context *cx, const holes *found, const hole_filling *plan) {
    if (found->count && !plan->is_given) {
        add_warning(cx, TENCONV_MISSING_VALUES,
                    "%" PRIu64 " missing value%s read as %s, %sin row %" PRIu64 " (from 0)",
                    found->count, found->count == 1 ? " is" : "s are",
                    plan->text.size ? "NaN" : "empty text", found->count == 1 ? "" : "the first ",
                    found->first_row);
        if (plan->text.size ||
            cx->job->focus.subject) { /* a value with no name leaves text alone */
            remedy_set_own(cx, "missing", plan->text.size ? "nan" : "");
        }
    }
}
