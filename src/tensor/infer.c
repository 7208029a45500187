#include "tensor/infer.h"

#include "base/remedy.h"
#include "number/keep.h"
#include "number/parse.h"
#include "text/literal.h"

static bool has_floats(const dtype *type) {
    return type->kind == KIND_FLOAT || type->kind == KIND_COMPLEX;
}

static bool is_cast_to_floats(const tensor_hints *hints) {
    return hints->cast && has_floats(dtype_of(hints->cast));
}

/* The dtype that the hints ask for, which may be of any kind. */
static const dtype *wanted_for_decimals(const tensor_hints *hints) {
    return dtype_of(hints->cast            ? hints->cast
                    : hints->decimals      ? hints->decimals
                    : hints->wants_float64 ? DTYPE_FLOAT64
                                           : DTYPE_FLOAT32);
}

/* Where the wanted dtype cannot be read straight, the widest leaves the most for a cast to round:
 * as a float32, 1e15 would become the integer 999999986991104. */
const dtype *infer_first_float(const tensor_hints *hints, bool is_complex) {
    const dtype *wanted = wanted_for_decimals(hints);
    bool is_single = wanted->number == NUMBER_FLOAT32;
    if (is_complex) {
        return dtype_of(is_single ? DTYPE_COMPLEX64 : DTYPE_COMPLEX128);
    }
    return wanted->kind == KIND_FLOAT ? wanted
                                      : dtype_of(is_single ? DTYPE_FLOAT32 : DTYPE_FLOAT64);
}

number_guess infer_guess(const dtype *type, const tensor_hints *hints) {
    return (number_guess){type, .must_keep = has_floats(type) && !is_cast_to_floats(hints),
                          .takes_shortest = hints->decimals != 0};
}

static bool refuse_change(context *cx, const dtype *type, span digits, const uint8_t *at) {
    if (type->number != NUMBER_FLOAT64) { /* as for an overflow, infer_wider takes this back */
        return reject(cx, TENCONV_OUT_OF_RANGE, at, "%s would change this number", type->name);
    }
    report(cx, TENCONV_INVALID_VALUE, at,
           "%s is in a tensor of floats, and even %s would change it: to accept the rounding, "
           "pass " ADVISED_OWN("dtype=%s"),
           printable(digits).text, type->name, type->name);
    remedy_set_own(cx, "dtype", type->name);
    return false;
}

bool infer_store(context *cx, number_guess guess, span digits, const uint8_t *at, void *out) {
    number_type type = guess.type->number;
    number_status status = number_parse(type, digits, out);
    if (!guess.must_keep || status > NUMBER_LOST) {
        return status == NUMBER_OK ||
               literal_settle(cx, status, (number_target){type, guess.type->name}, digits, at);
    }
    return (status == NUMBER_OK && number_is_kept(type, digits, out)) ||
           (guess.takes_shortest && type != NUMBER_FLOAT64 &&
            number_is_shortest(type, digits, out)) ||
           refuse_change(cx, guess.type, digits, at);
}

static const dtype *wider_integer(context *cx, const dtype *guess) {
    const uint8_t *digits = cx->job->error.at + (*cx->job->error.at == '"');
    if (guess->value == DTYPE_UINT64 || (guess->value == DTYPE_INT64 && *digits == '-')) {
        fault_add(cx, ". No integer dtype holds all of these values: to round them, "
                      "pass " ADVISED_OWN("dtype=float64"));
        remedy_set_own(cx, "dtype", "float64");
        return NULL;
    }
    return dtype_of(guess->value == DTYPE_INT32 ? DTYPE_INT64 : DTYPE_UINT64);
}

const dtype *infer_wider(context *cx, const dtype *guess) {
    if (cx->job->error.code != TENCONV_OUT_OF_RANGE || guess->number == NUMBER_FLOAT64) {
        return NULL;
    }
    const dtype *wider = guess->kind == KIND_FLOAT     ? dtype_of(DTYPE_FLOAT64)
                         : guess->kind == KIND_COMPLEX ? dtype_of(DTYPE_COMPLEX128)
                                                       : wider_integer(cx, guess);
    return wider && forgive(cx) ? wider : NULL;
}

void infer_conclude(context *cx, tensor *t, const dtype *type, const tensor_hints *hints,
                    const char *why) {
    t->dtype = type;
    t->is_inferred = true;
    if (!hints->decimals) {
        add_warning(cx, TENCONV_INFERRED_DTYPE, "%s, so the values are read as %s", why,
                    type->name);
    }
}
