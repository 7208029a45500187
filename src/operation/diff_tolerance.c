#include "operation/diff_tolerance.h"

#include "number/cast.h"
#include "read/selector.h"
#include "tensor/window.h"

#include <math.h>

/* Either side may be the one that has the name. A kind must be that of both. */
static const option_value *value_for(const diff_side *sides, const size_t *indexes,
                                     const tensor *pair, option_id id) {
    bool is_one_kind = pair[0].dtype->kind == pair[1].dtype->kind ||
                       (dtype_is_integer(pair[0].dtype) && dtype_is_integer(pair[1].dtype));
    const option_value *values[2];
    for (size_t i = 0; i < 2; i++) {
        values[i] =
            opened_option(&sides[i].read, indexes[i], id, is_one_kind ? pair[i].dtype : NULL);
        if (values[i] && opened_is_named_by(&sides[i].read, indexes[i], values[i])) {
            return values[i];
        }
    }
    if (pair[0].is_row_lengths || pair[1].is_row_lengths) {
        return NULL;
    }
    if (!values[0] || !values[1]) {
        return values[!values[0]];
    }
    return values[values[1]->has_name &&
                  (!values[0]->has_name || option_is_later(values[1], values[0]))];
}

/* A NaN is how a table marks a missing id, so it does not count against the others. */
static bool is_whole(context *cx, const tensor *part) {
    number_run run = tensor_numbers(part);
    for (uint64_t i = 0; i < run.stored && may_go_on_at(cx, i); i++) {
        double value = number_to_double(run.type, run.data + i * run_width(&run));
        if (isfinite(value) && value != trunc(value)) {
            return false;
        }
    }
    return true;
}

static bool has_only_whole_numbers(context *cx, const tensor *t) {
    windows all = {cx, .whole = t};
    bool is_so = true;
    for (uint64_t at = 0; !dtype_is_integer(t->dtype) && is_so && at < t->stored;
         at += WINDOW_VALUES) {
        is_so = windows_show(&all, at) && is_whole(cx, &all.part);
    }
    windows_close(&all);
    return is_so;
}

/* Ids and counts are not near one another for being large. */
static bool holds_integers(context *cx, const tensor *pair) {
    return (dtype_is_integer(pair[0].dtype) || dtype_is_integer(pair[1].dtype)) &&
           has_only_whole_numbers(cx, &pair[0]) && has_only_whole_numbers(cx, &pair[1]);
}

tolerance diff_tolerance(const diff_side *sides, const size_t *indexes, const tensor *pair) {
    const option_value *absolute = value_for(sides, indexes, pair, OPTION_ATOL);
    const option_value *relative = value_for(sides, indexes, pair, OPTION_RTOL);
    const option_value *steps = value_for(sides, indexes, pair, OPTION_ULP);
    if (relative && !relative->has_name && holds_integers(sides->scratch, pair)) {
        relative = NULL;
    }
    return (tolerance){absolute ? absolute->real : 0, relative ? relative->real : 0,
                       steps ? steps->count : 0};
}
