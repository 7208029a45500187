#include "transform/cast.h"

#include "base/remedy.h"
#include "number/cast.h"
#include "tensor/deferred.h"
#include "transform/arithmetic.h"

/* The real parts of a complex tensor, if it has nothing else. */
static const uint8_t *real_parts(context *cx, const tensor *t, const dtype *to) {
    size_t width = dtype_size(t->dtype) / 2;
    uint8_t *reals = allocate(cx, t->stored, width);
    const uint8_t *pair = t->data;
    for (size_t i = 0; reals && i < t->stored && may_go_on_at(cx, i); i++, pair += 2 * width) {
        if (number_to_double(t->dtype->number, pair + width) != 0) {
            report(cx, TENCONV_INVALID_VALUE, NULL,
                   "element %s has the imaginary part %s, which %s cannot hold: cast to a complex "
                   "dtype",
                   tensor_position(t, i).text, number_phrase(t->dtype->number, pair + width).text,
                   to->name);
            return NULL;
        }
        memcpy(reals + i * width, pair, width);
    }
    return reals;
}

/* Spreads reals into pairs in place, from the last down. */
static void add_imaginary_zeros(context *cx, uint8_t *values, size_t count, size_t width) {
    for (size_t i = count; i-- && may_go_on_at(cx, i);) {
        store_uint(values + 2 * i * width, width, load_uint(values + i * width, width));
        store_uint(values + (2 * i + 1) * width, width, 0);
    }
}

/* One cast of one tensor. */
typedef struct casting {
    const tensor *t;
    const dtype *to;
    const option_value *option; /* NULL for a call of the C interface */
    bool is_exact;              /* it may not round an integer */
    deferred numbers;
    const arithmetic *arithmetic; /* that comes before it; or NULL */
} casting;

/* "element [1] is 300", of the number at `index`. */
static phrase number_at(const casting *c, uint64_t index, const char *is) {
    uint8_t parts = dtype_parts(c->numbers.from);
    uint8_t element[16];
    deferred_peek(&c->numbers, index / parts, element);
    const uint8_t *value = element + index % parts * dtype_size(c->numbers.from) / 2;
    phrase words = {{0}};
    phrase_add(&words, "element %s %s %s", tensor_position(c->t, index / parts).text, is,
               number_phrase(c->t->dtype->number, value).text);
    return words;
}

/* "element [1] is 2 and becomes 510". If the cast is not at fault, it reports what is. */
static phrase result_at(context *cx, const casting *c, uint64_t index) {
    uint8_t element[16];
    double result = 0;
    deferred_peek(&c->numbers, index, element);
    arithmetic_check_element(cx, c->arithmetic, c->t, index, element, &result);
    phrase words = number_at(c, index, "is");
    phrase_add(&words, " and becomes %s", number_phrase(NUMBER_FLOAT64, &result).text);
    return words;
}

static bool refuse(context *cx, const casting *c, cast_outcome outcome) {
    phrase found =
        c->arithmetic ? result_at(cx, c, outcome.index) : number_at(c, outcome.index, "is");
    bool blames_cast = !failed(cx);
    if (outcome.status == NUMBER_RANGE) {
        report(cx, TENCONV_OUT_OF_RANGE, NULL, "%s, but %s holds %s: cast to a wider dtype",
               found.text, c->to->name, range_phrase(c->to->number).text);
    } else {
        report(
            cx, TENCONV_INVALID_VALUE, NULL,
            "%s, but %s holds only whole numbers: round the values first, or cast to a float dtype",
            found.text, c->to->name);
    }
    fault_in_key(cx,
                 span_of(tensor_position(c->t, outcome.index / dtype_parts(c->numbers.from)).text));
    fault_in_key(cx, span_of("values"));
    if (blames_cast && c->option) {
        remedy_remove(cx, c->option->given);
    } else if (blames_cast && c->arithmetic) {
        fault_add(cx, ", with " ADVISED_OWN("cast=float64"));
        remedy_set_own(cx, "cast", "float64");
    }
    return false;
}

/* Ids, positions and counts must not be rounded along with the weights. */
static bool refuse_to_round(context *cx, const casting *c, uint64_t index) {
    phrase floats = {{0}};
    phrase_add(&floats, "@floats:%s", c->to->name);
    report(cx, TENCONV_INVALID_VALUE, NULL,
           "%s, which a cast of all tensors to %s would change: cast "
           "only the floats with " ADVISED("cast=%s") ", or name this tensor in a cast of its own",
           number_at(c, index, "is the integer").text, c->to->name, floats.text);
    remedy_replace(cx, c->option->given, "cast", floats.text);
    remedy_set_own(cx, "cast", c->to->name);
    return false;
}

/* Casts the values that are present into `out`, or if that is NULL, only checks them. */
static bool cast_numbers(context *cx, const casting *c, uint8_t *out) {
    cast_outcome outcome = {0};
    if (!deferred_make_all(cx, &c->numbers, c->t->stored, out, &outcome)) {
        return false;
    }
    if (c->is_exact && outcome.status != NUMBER_OK) {
        return refuse_to_round(cx, c, outcome.first_loss);
    }
    if (outcome.status > NUMBER_LOST) {
        return refuse(cx, c, outcome);
    }
    if (outcome.status == NUMBER_LOST && c->arithmetic) {
        add_warning(cx, TENCONV_LOST_PRECISION,
                    "a result of the arithmetic is too small for %s, and became zero", c->to->name);
    } else if (outcome.status == NUMBER_LOST) {
        add_warning(cx, TENCONV_LOST_PRECISION,
                    "the cast from %s to %s rounded an integer, or made a small value zero",
                    c->t->dtype->name, c->to->name);
    }
    return !failed(cx);
}

/* The real dtype of each part. */
static const dtype *part_of(const dtype *type) {
    return type->kind != KIND_COMPLEX
               ? type
               : dtype_of(type->value == DTYPE_COMPLEX64 ? DTYPE_FLOAT32 : DTYPE_FLOAT64);
}

/* Between real and complex values, the numbers that are cast are the real parts. */
static bool cast_now(context *cx, tensor *t, casting *c) {
    bool drops_imaginary = dtype_parts(t->dtype) > dtype_parts(c->to);
    bool adds_imaginary = dtype_parts(t->dtype) < dtype_parts(c->to);
    const uint8_t *reals = drops_imaginary && tensor_hold(cx, t) ? real_parts(cx, t, c->to) : NULL;
    c->numbers = drops_imaginary ? (deferred){reals, .from = part_of(t->dtype)} : deferred_of(t);
    c->numbers.to = adds_imaginary ? part_of(c->to) : c->to;
    c->numbers.arithmetic = c->arithmetic;
    uint8_t *out = failed(cx) ? NULL : allocate(cx, t->stored, dtype_size(c->to));
    if (!out || !cast_numbers(cx, c, out)) {
        return false;
    }
    if (adds_imaginary) {
        add_imaginary_zeros(cx, out, (size_t)t->stored, dtype_size(c->to) / 2);
    }
    t->data = out;
    t->deferred = NULL;
    t->is_borrowed = false;
    t->dtype = c->to;
    return !failed(cx);
}

/* Every float of these two has its like in the other, so there is nothing to check. */
static bool only_widens(const dtype *from, const dtype *to) {
    return from->kind == KIND_FLOAT && from->bits < to->bits &&
           (to->value == DTYPE_FLOAT32 || to->value == DTYPE_FLOAT64);
}

/* The values are checked now, and cast again as they are written. */
static bool cast_later(context *cx, tensor *t, casting *c) {
    c->numbers = deferred_of(t);
    c->numbers.to = c->to;
    c->numbers.arithmetic = c->arithmetic;
    bool is_safe = c->arithmetic
                       ? arithmetic_always_fits(c->arithmetic, t->dtype->number, c->to->number)
                       : only_widens(t->dtype, c->to);
    return (is_safe || cast_numbers(cx, c, NULL)) && tensor_defer(cx, t, c->numbers);
}

static bool cast_to(const transforming *how, tensor *t, casting *c) {
    context *cx = how->cx;
    if (dtype_size(t->dtype) == 0 || dtype_size(c->to) == 0) {
        report(cx, TENCONV_INVALID_DTYPE, NULL,
               "%s does not cast to %s: only numbers and bools cast", t->dtype->name, c->to->name);
        if (how->value) {
            remedy_remove(cx, how->value->given);
        }
        return false;
    }
    if (arithmetic_is_pending(how) && !(c->arithmetic = arithmetic_take(how, t))) {
        return false;
    }
    if (how->may_defer && tensor_is_worth_deferring(t, c->to) &&
        dtype_parts(t->dtype) == dtype_parts(c->to)) {
        return cast_later(cx, t, c);
    }
    return has_tensor_room(
               cx, saturating_mul(how->will_expand ? t->count : t->stored, dtype_size(c->to))) &&
           cast_now(cx, t, c);
}

bool tensor_cast(context *cx, tensor *t, const dtype *to, bool will_expand) {
    return cast_to(&(transforming){cx, .will_expand = will_expand}, t,
                   &(casting){t, to, .option = NULL});
}

bool tensor_round_results(const transforming *how, tensor *t) {
    const dtype *to = t->dtype->value == DTYPE_FLOAT64 ? t->dtype : dtype_of(DTYPE_FLOAT32);
    return !arithmetic_is_pending(how) || cast_to(how, t, &(casting){t, to, .option = NULL});
}

static bool changes(const transforming *how, const tensor *t) {
    const dtype *to = dtype_of(how->value->dtype);
    if (dtype_size(t->dtype) == 0) {
        return !how->is_blanket || dtype_size(to) == 0;
    }
    return to != t->dtype || arithmetic_is_pending(how);
}

static bool apply(const transforming *how, tensor *t) {
    const dtype *to = dtype_of(how->value->dtype);
    bool is_exact = how->spares_integers && dtype_is_integer(t->dtype) && !dtype_is_integer(to) &&
                    !arithmetic_is_pending(how);
    return cast_to(how, t, &(casting){t, to, how->value, .is_exact = is_exact});
}

const transform transform_cast = {OPTION_CAST, changes, apply};
