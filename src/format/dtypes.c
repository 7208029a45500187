#include "format/dtypes.h"

const char *format_label(const format *kind, const dtype *type) {
    return kind->dtypes->of[type->value].name;
}

const dtype *format_dtype_named(const format *kind, span label) {
    for (int32_t value = 1; value < DTYPE_END; value++) {
        if (kind->dtypes->of[value].name && span_is(label, kind->dtypes->of[value].name)) {
            return dtype_of(value);
        }
    }
    return NULL;
}

const dtype *format_dtype_numbered(const format *kind, int32_t number) {
    for (int32_t value = 1; value < DTYPE_END; value++) {
        if (kind->dtypes->of[value].name && kind->dtypes->of[value].number == number) {
            return dtype_of(value);
        }
    }
    return NULL;
}

/* A dtype that every format has, and that holds all values of `type`. */
static const char *wider_name(const dtype *type) {
    return type->kind == KIND_FLOAT ? "float32" : type->kind == KIND_UINT ? "uint8" : "int8";
}

phrase writing_cast_option(const writing *w, const tensor *t) {
    phrase option = {"cast="};
    if (w->doc->is_set && document_count(w->doc) > 1) {
        phrase_add(&option, "%s:", printable(t->name).text);
    }
    return option;
}

bool writing_refuse_dtype(const writing *w, const tensor *t, bool has_complex64) {
    const dtype *type = t->dtype;
    phrase option = writing_cast_option(w, t);
    report(w->cx, TENCONV_UNREPRESENTABLE, NULL, "%s cannot hold %s: ", w->format->info.name,
           type->name);
    if (dtype_size(type) == 0) {
        fault_add(w->cx, "it does not cast either, so write another format such as pb or json%s",
                  document_count(w->doc) > 1
                      ? ", or take only the others with match=PATTERN or tensor=NAME"
                      : "");
    } else if (type->kind != KIND_COMPLEX) {
        fault_add(w->cx, "%s%s keeps every value", option.text, wider_name(type));
    } else if (has_complex64) {
        fault_add(w->cx, "%scomplex64 would do, and rounds the values", option.text);
    } else {
        fault_add(w->cx, "%sfloat%d would do if no value has an imaginary part", option.text,
                  type->bits / 2);
    }
    return false;
}

const dtype *writing_dtype(const writing *w, const tensor *t) {
    const dtype *plain = dtype_plain(t->dtype);
    if (!format_label(w->format, plain)) {
        writing_refuse_dtype(w, t, format_label(w->format, dtype_of(DTYPE_COMPLEX64)) != NULL);
        return NULL;
    }
    if (plain != t->dtype) {
        add_warning(w->cx, TENCONV_DROPPED_DETAILS,
                    "%s has no quantized types, so %s is written as %s", w->format->info.name,
                    t->dtype->name, plain->name);
    }
    return plain;
}
