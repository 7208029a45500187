/* Settles the dtype and the shape of a printed array. */
#include "format/print/array.h"

static const dtype *find_dtype(context *cx, span name, const uint8_t *at) {
    const dtype *type = print_dtype(name);
    if (!type) {
        report(cx, TENCONV_INVALID_DTYPE, at,
               "the print's dtype %s is none of TensorFlow's: convert the array to one, such as "
               "float64 or int64, and print it again",
               quote(name).text);
    }
    return type;
}

/* NULL, with no error, where none is shown. */
static const dtype *shown_dtype(context *cx, const print_array *array) {
    const print_values *values = &array->values;
    const dtype *outer =
        array->dtype_name.size ? find_dtype(cx, array->dtype_name, array->dtype_at) : NULL;
    const dtype *inner =
        values->dtype_name.size ? find_dtype(cx, values->dtype_name, values->reader.at) : NULL;
    if (outer && inner && dtype_plain(outer) != dtype_plain(inner)) {
        report(cx, TENCONV_INVALID_DTYPE, array->dtype_at,
               "the print shows two dtypes, %s and %s: keep the right one", outer->name,
               inner->name);
    }
    return outer ? outer : inner;
}

/* The dtype that the library does not trouble to show; NULL if it has none. */
static const dtype *usual_dtype(const print_values *values) {
    const print_library *library = values->library;
    if (!library->real_dtype) {
        return NULL;
    }
    return dtype_of(values->has_complex                       ? library->complex_dtype
                    : values->has_reals || values->count == 0 ? library->real_dtype
                    : values->has_strings                     ? DTYPE_STRING
                    : values->has_bools                       ? DTYPE_BOOL
                                                              : library->integer_dtype);
}

/* As in json, the option may give a flat list any shape of its count. */
static bool settle_shape(context *cx, const print_array *array, const shape *given, tensor *t) {
    const print_values *values = &array->values;
    shape form = values->form;
    if (given && !array->shows_shape && !values->library->real_dtype && form.rank <= 1 &&
        !shape_matches(form, *given)) {
        form = *given;
    }
    if (!shape_resolve(cx, &form, t->at, values->count) || !tensor_set_shape(cx, t, form, t->at)) {
        return false;
    }
    return t->count == values->count ||
           reject(cx, TENCONV_COUNT_MISMATCH, t->at,
                  "the print has %" PRIu64 " value%s, but the shape %s holds %" PRIu64
                  ": correct the shape",
                  values->count, plural(values->count), shape_phrase(form).text, t->count);
}

bool print_load(context *cx, tensor *t, const tensor_hints *hints) {
    const print_array *array = t->reader_data;
    const print_values *values = &array->values;
    if (values->first_cut &&
        !print_settle_cut(cx, span_between(values->first_cut, values->reader.end), values->library,
                          array->allows_cut)) {
        return false;
    }
    const dtype *shown = shown_dtype(cx, array);
    /* The option may say what a print leaves unsaid; a model's input only what is not known. */
    t->dtype = shown ? shown : hints->dtype ? NULL : usual_dtype(values);
    if (!t->dtype && hinted_dtype(hints)) {
        tensor_set_dtype(t, hinted_dtype(hints));
    }
    if (t->dtype && dtype_holds_messages(t->dtype)) {
        report(cx, TENCONV_INVALID_DTYPE, t->at, "a print cannot show the values of a %s tensor",
               t->dtype->name);
    }
    if (failed(cx) || !settle_shape(cx, array, hints->shape, t) ||
        !print_store_values(cx, values, hints, t)) {
        return false;
    }
    bool has_floats =
        values->has_reals || t->dtype->kind == KIND_FLOAT || t->dtype->kind == KIND_COMPLEX;
    if (has_floats && values->count && !values->library->is_exact) {
        print_warn_rounded(cx, values->library->name);
    }
    return !failed(cx);
}
