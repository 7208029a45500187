#include "read/load.h"

#include "base/attempt.h"
#include "base/remedy.h"
#include "read/batch_part.h"
#include "read/finite.h"
#include "read/list.h"
#include "read/padded.h"
#include "read/ragged.h"
#include "read/selector.h"
#include "tensor/deferred.h"
#include "tensor/hints.h"
#include "transform/arithmetic.h"
#include "transform/cast.h"
#include "transform/ragged_slice.h"
#include "values/proto.h"
#include "values/weight.h"

bool refuse_unchecked(context *cx, const char *what) {
    report(cx, TENCONV_BAD_OPTION, NULL,
           "%s needs the values, which " MENTIONED("check=false") " does not read: leave that out",
           what);
    remedy_drop(cx, "check");
    return false;
}

bool opened_passes(const opened *o, const format *to, const tensor *t) {
    return to && to->has_protos && tensor_passes(t, option_storage(o->options));
}

/* Whether the value covers many tensors, so that it passes over those that it cannot apply to. */
static bool is_blanket(const opened *o, size_t index, const option_value *value) {
    return value && (value->has_name ? !opened_is_named_by(o, index, value) : o->doc.is_set);
}

static tensor_hints given_hints(const opened *o, size_t index) {
    return option_hints(opened_option(o, index, OPTION_DTYPE, NULL),
                        opened_option(o, index, OPTION_SHAPE, NULL));
}

static bool is_given_for(const options *chosen, option_id id, span name) {
    for (size_t i = 0; i < options_count(chosen); i++) {
        const option_value *value = options_at(chosen, i);
        if (value->id == id && value->has_name && span_equal(value->name, name)) {
            return true;
        }
    }
    return false;
}

/* The dtype or shape for a tensor that is not unpacked. One with no name describes the elements of
 * those that are, unless each of them has its own. */
static const option_value *option_beside_unpack(const opened *o, size_t index, option_id id) {
    const option_value *value = opened_option(o, index, id, NULL);
    bool is_for_all = value && !value->has_name && o->doc.is_set;
    for (size_t i = 0; is_for_all && i < options_count(o->options); i++) {
        const option_value *other = options_at(o->options, i);
        if (other->id == OPTION_UNPACK &&
            !(other->has_name && is_given_for(o->options, id, other->name))) {
            return NULL;
        }
    }
    return value;
}

/* The other transforms can tell the shape that they give without any. */
static bool needs_values(const opened *o, size_t index) {
    return opened_may_have(o, index, OPTION_UNPACK) || opened_may_have(o, index, OPTION_CAST) ||
           opened_may_have_arithmetic(o, index) || option_is_true(o->options, OPTION_FINITE);
}

static bool check_untransformed(const opened *o, size_t index) {
    for (size_t i = 0; transform_at(i); i++) {
        option_id id = transform_at(i)->option;
        if (opened_may_have(o, index, id)) {
            return refuse_unchecked(o->cx, tenconv_option_at(id)->name);
        }
    }
    return !option_is_true(o->options, OPTION_FINITE) || refuse_unchecked(o->cx, "finite");
}

/* A ragged column is cut as one, whichever of its two tensors the slice names. */
static const option_value *slice_of(const opened *o, size_t index, const dtype *type) {
    const ragged_column *column = o->chosen[index].column;
    if (!column) {
        return opened_option(o, index, OPTION_SLICE, type);
    }
    const option_value *of_lengths = opened_option(o, column->lengths, OPTION_SLICE, NULL);
    return of_lengths ? of_lengths : opened_option(o, column->values, OPTION_SLICE, column->type);
}

static bool has_several(const opened *o) {
    size_t count = document_count(&o->doc);
    return o->doc.place || count > 2 || (count == 2 && !o->chosen->column);
}

static bool apply_slice(const opened *o, size_t index, const transform *row, const batch_part *part,
                        transforming how, tensor *t) {
    if (part && !(how.value = batch_part_slice(o->cx, part, how.value))) {
        return false;
    }
    t->first_row = part ? part->kept_before : 0;
    const ragged_column *column = o->chosen[index].column;
    if (!column || opened_is_lengths(o, index)) {
        return row->apply(&how, t);
    }
    tensor lengths;
    return (part || ragged_load_lengths(o, column, &lengths)) &&
           ragged_slice(o->cx, how.value, part ? part->lengths : &lengths, t);
}

static bool apply_pad(const opened *o, size_t index, const transform *row, transforming how,
                      tensor *t) {
    tensor lengths;
    how.row_lengths = &lengths;
    return ragged_load_lengths(o, o->chosen[index].padded, &lengths) && row->apply(&how, t);
}

static bool apply_transform(const opened *o, size_t index, const transform *row, batch_part *part,
                            const transforming *how, tensor *t) {
    if (o->chosen[index].column && !ragged_check_transform(o->cx, how->value)) {
        return false;
    }
    return row->option == OPTION_SLICE            ? apply_slice(o, index, row, part, *how, t)
           : row->option == OPTION_PAD            ? apply_pad(o, index, row, *how, t)
           : row->option == OPTION_UNPACK && part ? batch_part_unpack(part, row, how, t)
                                                  : row->apply(how, t);
}

/* Results of arithmetic are floats, but @integers still names them for its further steps. */
static const option_value *value_for(const opened *o, size_t index, option_id id,
                                     const transforming *how, const tensor *t) {
    if (id == OPTION_SLICE) {
        return slice_of(o, index, t->dtype);
    }
    if (id == OPTION_PAD) {
        return o->chosen[index].padded ? o->chosen[index].padded->pad : NULL;
    }
    const option_value *own = opened_option(o, index, id, t->dtype);
    return !arithmetic_is_pending(how) || (own && own->has_name && option_is_arithmetic(id))
               ? own
               : opened_option(o, index, id, dtype_of(DTYPE_FLOAT64));
}

static bool run_transforms(const opened *o, size_t index, purpose aim, tensor *t) {
    arithmetic pending = {0};
    uint64_t all_rows = aim.part ? aim.part->axis_length : 0;
    transforming how = {.cx = o->cx,
                        .may_defer = aim.streams,
                        .will_expand = aim.to != NULL,
                        .request = &o->request,
                        .hints = given_hints(o, index),
                        .pending = &pending,
                        .all_rows = aim.part ? &all_rows : NULL,
                        .is_ragged = o->chosen[index].column && !opened_is_lengths(o, index)};
    const transform *row = NULL;
    for (size_t i = 0; (row = transform_at(i)); i++) {
        const option_value *value = how.value = value_for(o, index, row->option, &how, t);
        if (!value) {
            continue;
        }
        how.is_blanket = is_blanket(o, index, value);
        how.spares_integers = !value->has_name && has_several(o);
        if (aim.part && row->option == OPTION_SLICE) {
            all_rows = batch_part_all_rows(aim.part, value);
        }
        if (row->changes && !row->changes(&how, t)) {
            continue;
        }
        if (!t->is_changed && !t->lacks_values) {
            tensor_warn_if_short(o->cx, t);
        }
        t->is_changed = true;
        if (!apply_transform(o, index, row, aim.part, &how, t)) {
            return false;
        }
        if (aim.part && aim.part->is_blank) {
            break;
        }
    }
    return tensor_round_results(&how, t);
}

static bool has_transforms(const opened *o, size_t index) {
    bool has_some = slice_of(o, index, NULL) != NULL;
    for (size_t i = 0; transform_at(i); i++) {
        has_some |= opened_may_have(o, index, transform_at(i)->option);
    }
    return has_some;
}

static int32_t cast_of_floats(const opened *o, size_t index) {
    const option_value *cast = opened_option(o, index, OPTION_CAST, dtype_of(DTYPE_FLOAT32));
    return cast && dtype_size(dtype_of(cast->dtype)) ? cast->dtype : 0;
}

static missing_hint missing_for(const opened *o, size_t index, int32_t type) {
    const option_value *value = opened_option(o, index, OPTION_MISSING, dtype_of(type));
    return value ? (missing_hint){value->given, value->text, !value->has_name} : (missing_hint){0};
}

/* Decimals with no dtype are not read straight as the cast's dtype, or a partner's, if arithmetic
 * comes between. They would be rounded twice. */
static void hint_for_arithmetic(tensor_hints *hints) {
    hints->wants_float64 |= hints->cast != 0;
    hints->decimals = !hints->decimals ? 0 : hints->cast ? DTYPE_FLOAT64 : DTYPE_FLOAT32;
    hints->cast = 0;
}

tensor_hints opened_hints(const opened *o, size_t index, purpose aim) {
    tensor_hints hints = option_hints(option_beside_unpack(o, index, OPTION_DTYPE),
                                      option_beside_unpack(o, index, OPTION_SHAPE));
    hints.check = option_is_true(o->options, OPTION_CHECK);
    hints.decimals = aim.decimals;
    hints.fallback = document_tensor(&o->doc, index)->fallback;
    hints.may_be_cast = !opened_may_have(o, index, OPTION_CAST);
    hints.may_be_reshaped = !opened_may_have(o, index, OPTION_RESHAPE);
    hints.cast = cast_of_floats(o, index);
    hints.wants_float64 = aim.to && aim.to->lacks_dtypes;
    hints.passes_to = has_transforms(o, index) ? NULL : aim.to;
    hints.wanted = aim.wanted;
    hints.missing_floats = missing_for(o, index, DTYPE_FLOAT32);
    hints.missing_integers = missing_for(o, index, DTYPE_INT32);
    hints.missing_others = missing_for(o, index, DTYPE_STRING);
    if (opened_may_have_arithmetic(o, index)) {
        hint_for_arithmetic(&hints);
    }
    opened_hint_pads(o, index, &hints);
    return hints;
}

static bool load_by_reader(context *cx, const tensor_hints *hints, tensor *t) {
    if (!hints->fallback) {
        return t->load(cx, t, hints);
    }
    span name = t->name;
    t->name = t->is_named_by_fit ? (span){0} : name;
    bool is_loaded = t->load(cx, t, hints);
    t->name = name;
    if (!is_loaded && !hints->dtype &&
        (cx->job->error.code == TENCONV_INVALID_VALUE ||
         cx->job->error.code == TENCONV_OUT_OF_RANGE)) {
        fault_add(cx, ". The model takes %s here", dtype_of(hints->fallback)->name);
    }
    return is_loaded;
}

/* A dtype and a shape describe the elements that are unpacked, and not the strings that hold them.
 * Only the dtype string is true of both. */
static tensor_hints hints_before_unpack(const tensor_hints *hints) {
    return (tensor_hints){.dtype = hints->dtype == DTYPE_STRING ? DTYPE_STRING : 0,
                          .dtype_given = hints->dtype_given,
                          .check = true,
                          .missing_floats = hints->missing_floats,
                          .missing_integers = hints->missing_integers,
                          .missing_others = hints->missing_others};
}

static bool load_as_stored(const opened *o, size_t index, purpose aim, tensor *t) {
    context *cx = o->cx;
    tensor_hints hints = opened_hints(o, index, aim);
    const option_value *unpack = opened_option(o, index, OPTION_UNPACK, NULL);
    if (!hints.check && !check_untransformed(o, index)) {
        return false;
    }
    if (unpack) {
        tensor listed = *t;
        tensor_hints of_strings = hints_before_unpack(&hints);
        bool is_loaded = t->load(cx, t, &of_strings);
        /* Numbers keep their dtype and shape: a value for many tensors passes over them, and any
         * other is refused for them. They may be what could not be read without a dtype. */
        bool needs_hints =
            (hints.dtype || hints.shape) &&
            (is_loaded ? t->dtype->kind != KIND_STRING && is_blanket(o, index, unpack)
                       : cx->job->error.code == TENCONV_INVALID_VALUE && forgive(cx));
        if (!needs_hints) {
            return !failed(cx);
        }
        *t = listed;
    }
    t->may_finish_later = !unpack && aim.wanted != LOAD_ALL;
    return load_by_reader(cx, &hints, t) && (!hints.check || tensor_check_hints(cx, t, &hints));
}

static bool load_tensor(const opened *o, size_t index, purpose aim, tensor *t) {
    context *cx = o->cx;
    TENSOR_SCOPE(cx, &o->doc, t);
    aim.streams |= aim.to && aim.to->streams;
    if (aim.wanted != LOAD_SHAPE || needs_values(o, index)) {
        aim.wanted = slice_of(o, index, NULL) ? LOAD_PART : LOAD_ALL;
    }
    if (!load_as_stored(o, index, aim, t) || !option_is_true(o->options, OPTION_CHECK)) {
        return !failed(cx);
    }
    t->lacks_values |= aim.wanted == LOAD_SHAPE && dtype_size(t->dtype);
    if (!run_transforms(o, index, aim, t) || t->lacks_values) {
        return !failed(cx);
    }
    if (!(aim.streams && tensor_is_worth_deferring(t, t->dtype)) && !tensor_hold(cx, t)) {
        return false;
    }
    bool passes = opened_passes(o, aim.to, t);
    uint64_t weight = tensor_weight(t, aim.to && !passes ? t->count : t->stored);
    if (!(t->is_borrowed ? charge_borrowed : charge_tensor)(cx, weight)) {
        return false;
    }
    if (!passes && !t->is_changed) {
        tensor_warn_if_short(cx, t);
    }
    return !failed(cx);
}

/* Lengths that were cast to floats by their name are a tensor like any other. */
static void mark_ragged(const opened *o, size_t index, tensor *t) {
    const ragged_column *column = o->chosen[index].column;
    const option_value *cast = column ? opened_option(o, column->lengths, OPTION_CAST, NULL) : NULL;
    bool is_ragged = column && (!cast || dtype_is_plain_integer(dtype_of(cast->dtype)));
    t->is_row_lengths = is_ragged && opened_is_lengths(o, index);
    t->row_lengths =
        is_ragged && !t->is_row_lengths ? document_tensor(&o->doc, column->lengths) : NULL;
}

/* The value of `missing` that a tensor, which is still as it was listed, needs; or NULL. */
static const char *filling_wanted_by(const opened *o, size_t index) {
    tensor t = *document_tensor(&o->doc, index);
    attempt before;
    attempt_start(o->cx, &before);
    document_focus(o->cx, &o->doc, &t);
    load_as_stored(o, index, (purpose){.wanted = slice_of(o, index, NULL) ? LOAD_PART : LOAD_SHAPE},
                   &t);
    attempt_drop(&before);
    return t.wanted_filling;
}

/* Extends the error's remedy to the other columns whose missing values would be refused next. */
static void fill_other_columns(const opened *o, size_t refused) {
    enum { MOST_NAMED = 256 };
    context *cx = o->cx;
    size_t named = 0;
    for (size_t i = 0; i < document_count(&o->doc) && !cx->job->error.is_final; i++) {
        const tensor *other = document_tensor(&o->doc, i);
        const char *value = i == refused || other->dtype ? NULL : filling_wanted_by(o, i);
        if (!value) {
            continue;
        }
        cx->job->advised = &cx->job->error.advice;
        remedy_also(cx);
        if (named++ == MOST_NAMED) {
            remedy_add(cx, "missing", "@integers:0");
            break;
        }
        remedy_set_for(cx, "missing", tensor_listed_name(other), value);
    }
    if (named) {
        fault_add(cx, ". %s%zu more column%s the same", named > MOST_NAMED ? "At least " : "",
                  named, named == 1 ? " needs" : "s need");
    }
}

bool opened_load(const opened *o, size_t index, purpose aim, tensor *t) {
    span renamed = t->name;
    const span *listed = t->listed_name;
    t->name = listed ? *listed : t->name; /* by which its reader knows it */
    bool is_loaded = load_tensor(o, index, aim, t);
    if (listed) {
        t->name = renamed;
        t->listed_name = listed;
        t->is_named = true;
    }
    if (!is_loaded && t->wanted_filling && !aim.lists_holes) {
        fill_other_columns(o, index);
    }
    mark_ragged(o, index, t);
    const span *name = option_text(o->options, OPTION_NAME);
    if (name && (!o->doc.is_set || (aim.to && !aim.to->info.many))) {
        t->name = *name;
        t->is_named = true;
    }
    if (!is_loaded) {
        return opened_explain(o);
    }
    return !option_is_true(o->options, OPTION_FINITE) || check_finite(o->cx, t);
}

/* A batch would be padded to its own longest row. A named column of a table is either ragged, or
 * has nothing to pad. */
static bool pads(const opened *o, size_t index) {
    return o->chosen[index].padded ||
           (!document_tensor(&o->doc, index)->is_named && opened_may_have(o, index, OPTION_PAD));
}

bool opened_loads_in_batches(const opened *o, size_t index, const dtype *stored) {
    const dtype *of_each_kind[] = {NULL, dtype_of(DTYPE_FLOAT32), dtype_of(DTYPE_INT32)};
    for (size_t i = 0; i < COUNT_OF(of_each_kind); i++) {
        const option_value *slice = opened_option(o, index, OPTION_SLICE, of_each_kind[i]);
        if (slice && !slice_fits_batches(slice)) {
            return false;
        }
    }
    const ragged_column *column = o->chosen[index].column;
    bool unpacks = stored->kind == KIND_STRING && opened_option(o, index, OPTION_UNPACK, NULL);
    return option_is_true(o->options, OPTION_CHECK) &&
           (!column || column->listed_lengths.is_row_lengths) &&
           (unpacks || !option_beside_unpack(o, index, OPTION_SHAPE)) && !pads(o, index) &&
           !opened_may_have(o, index, OPTION_TRANSPOSE) &&
           !opened_may_have(o, index, OPTION_RESHAPE);
}

bool opened_load_all(opened *o, purpose aim) {
    for (size_t i = 0; i < document_count(&o->doc); i++) {
        if (!opened_load(o, i, aim, document_edit(&o->doc, i))) {
            return false;
        }
    }
    return true;
}
