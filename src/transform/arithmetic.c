#include "transform/arithmetic.h"

#include "base/ascii.h"
#include "base/remedy.h"
#include "number/cast.h"
#include "number/parse.h"
#include "text/literal.h"

#include <math.h>

static const char *name_of(const option_value *value) {
    return tenconv_option_at(value->id)->name;
}

static bool parse_operand(context *cx, const option_value *value, span digits, double *number) {
    number_status status = number_parse(NUMBER_FLOAT64, digits, number);
    const char *why = status == NUMBER_LOST ? "float64, in which it is done, would change that"
                      : status != NUMBER_OK || !isfinite(*number)
                          ? "write a finite number, or one for each place along the last axis, "
                            "such as 0.485,0.456,0.406"
                      : value->id == OPTION_DIVIDE && *number == 0 ? "nothing is divided by 0"
                                                                   : NULL;
    return !why || reject(cx, TENCONV_BAD_OPTION, NULL, "%s cannot be %s: %s", name_of(value),
                          quote(value->text).text, why);
}

/* Takes "1,2", and also "[1, 2]" and "(1,)" as they are printed. */
bool arithmetic_parse(context *cx, option_value *value) {
    span rest = without_brackets(value->text);
    vector numbers = {0};
    do {
        const uint8_t *comma = memchr(rest.data, ',', rest.size);
        span digits = trim_spaces(span_between(rest.data, comma ? comma : span_end(rest)));
        double number = 0;
        if (!parse_operand(cx, value, digits, &number) ||
            !vector_add(cx, &numbers, &number, sizeof number)) {
            return false;
        }
        rest = comma ? span_between(comma + 1, span_end(rest)) : (span){0};
    } while (rest.size);
    value->operands = (operands){VECTOR_ITEMS(numbers, double), VECTOR_COUNT(numbers, double)};
    return true;
}

/* A list with no values stands for zeros, whose results are not zero. */
static bool fill_short_list(context *cx, tensor *t, bool do_places_matter) {
    static const uint64_t zero;
    if (t->stored == 0) {
        t->data = &zero;
        t->stored = 1;
    }
    return !do_places_matter || tensor_expand(cx, t);
}

const arithmetic *arithmetic_take(const transforming *how, tensor *t) {
    arithmetic *taken = allocate(how->cx, 1, sizeof *taken);
    if (!taken || (t->stored < t->count &&
                   !fill_short_list(how->cx, t, arithmetic_length(how->pending) > 1))) {
        return NULL;
    }
    *taken = *how->pending;
    *how->pending = (arithmetic){0};
    t->is_inferred = false;
    return taken;
}

bool arithmetic_check_element(context *cx, const arithmetic *work, const tensor *t, uint64_t index,
                              const uint8_t *element, double *result) {
    double wide = 0;
    number_status status = NUMBER_OK;
    number_cast(t->dtype->number, element, 1, NUMBER_FLOAT64, &wide, &status);
    *result = arithmetic_apply(work, index, wide);
    if (status != NUMBER_OK) {
        return reject(cx, TENCONV_INVALID_DTYPE, NULL,
                      "element %s is the integer %s, but arithmetic is done in float64, which "
                      "would change it: to accept that, cast to float64 in a conversion before",
                      tensor_position(t, index).text,
                      number_phrase(t->dtype->number, element).text);
    }
    return isfinite(*result) || !isfinite(wide) ||
           reject(cx, TENCONV_OUT_OF_RANGE, NULL,
                  "element %s is %s, and the arithmetic takes it past the largest float64: use "
                  "other operands",
                  tensor_position(t, index).text, number_phrase(t->dtype->number, element).text);
}

static bool is_real(const dtype *type) {
    return type->kind == KIND_FLOAT || dtype_is_plain_integer(dtype_plain(type));
}

/* Ids and masks must not be scaled along with the pixels. */
static bool changes(const transforming *how, const tensor *t) {
    if (how->spares_integers) {
        return t->dtype->kind == KIND_FLOAT || arithmetic_is_pending(how);
    }
    return is_real(t->dtype) || !(how->is_blanket && how->value->has_name);
}

static bool check_list(const transforming *how, const tensor *t) {
    size_t count = how->value->operands.count;
    size_t rank = t->shape.rank;
    uint64_t length = rank == 0                    ? 0
                      : rank == 1 && how->all_rows ? *how->all_rows
                                                   : (uint64_t)t->shape.dims[rank - 1];
    bool has_ragged_rows = rank == 1 && how->is_ragged;
    if (length == count && !has_ragged_rows) {
        return true;
    }
    report(how->cx, TENCONV_INVALID_SHAPE, NULL,
           "%s has %zu numbers, one for each place along the last axis, but ", name_of(how->value),
           count);
    if (has_ragged_rows || rank == 0) {
        fault_add(how->cx, "%s: give one number",
                  rank ? "the rows of a ragged column differ in length" : "a scalar has none");
    } else {
        fault_add(how->cx,
                  "that has the size %" PRIu64 " (after slice, and before transpose and reshape): "
                  "give so many numbers, or one",
                  length);
    }
    return false;
}

static bool apply(const transforming *how, tensor *t) {
    const option_value *value = how->value;
    if (!is_real(t->dtype)) {
        report(how->cx, TENCONV_INVALID_DTYPE, NULL,
               "%s takes integers and real floats, but this is %s: leave it out", name_of(value),
               t->dtype->name);
        remedy_remove(how->cx, value->given);
        return false;
    }
    how->pending->steps[value->id - OPTION_SUBTRACT] = value->operands;
    how->pending->first = t->shape.rank == 1 ? t->first_row : 0;
    how->pending->stride = 1;
    return value->operands.count == 1 || check_list(how, t);
}

const transform transform_subtract = {OPTION_SUBTRACT, changes, apply};
const transform transform_multiply = {OPTION_MULTIPLY, changes, apply};
const transform transform_divide = {OPTION_DIVIDE, changes, apply};
