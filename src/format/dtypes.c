#include "format/dtypes.h"

/* A dtype that every format has, and that holds all values of `type`. */
static const char *wider_name(const dtype *type) {
    return type->kind == KIND_FLOAT ? "float32" : type->kind == KIND_UINT ? "uint8" : "int8";
}

bool fit_refuse(const writing *w, const tensor *t, bool has_complex64) {
    const dtype *type = t->dtype;
    phrase option = {"cast="};
    if (w->doc->is_set && document_count(w->doc) > 1) {
        phrase_add(&option, "%s:", printable(t->name).text);
    }
    report(w->cx, TENCONV_UNREPRESENTABLE, NULL, "%s cannot hold %s: ", w->format->info.name,
           type->name);
    if (dtype_size(type) == 0) {
        fault_add(w->cx, "it does not cast either, so write another format such as pb or json%s",
                  document_count(w->doc) > 1 ? ", or take another tensor with tensor=NAME" : "");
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

const dtype *fit_dtype(const writing *w, const tensor *t, dtype_format column) {
    const dtype *plain = dtype_plain(t->dtype);
    if (!plain->in_format[column]) {
        fit_refuse(w, t, dtype_of(DTYPE_COMPLEX64)->in_format[column] != NULL);
        return NULL;
    }
    if (plain != t->dtype) {
        add_warning(w->cx, TENCONV_DROPPED_DETAILS,
                    "%s has no quantized types, so %s is written as %s", w->format->info.name,
                    t->dtype->name, plain->name);
    }
    return plain;
}
