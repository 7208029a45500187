#include "format/dtypes.h"

#include "base/remedy.h"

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

void writing_advise_cast(const writing *w, const char *type) {
    context *cx = w->cx;

    /* A tensor that is alone needs no name, and the option `name` may have changed it. */
    SUBJECT_SCOPE(cx, document_has_several(w->doc) ? cx->job->focus.subject : NULL);
    fault_add(cx, ADVISED_OWN("cast=%s"), type);
    remedy_set_own(cx, "cast", type);
}

void writing_advise_format(const writing *w, const char *name) {
    fault_add(w->cx, ADVISED("to=%s"), name);
    remedy_set(w->cx, "to", name);
}

static size_t count_of_dtype(const document *doc, const dtype *type) {
    size_t count = 0;
    for (size_t i = 0; i < document_count(doc); i++) {
        count += document_tensor(doc, i)->dtype == type;
    }
    return count;
}

static void advise_cast_of_floats(context *cx) {
    fault_add(cx, ADVISED("cast=@floats:float32"));
    remedy_add(cx, "cast", "@floats:float32");
}

static void advise_for_float64(const writing *w) {
    if (w->request.has_rival_cast) {
        writing_advise_cast(w, "float32");
    } else {
        advise_cast_of_floats(w->cx);
    }
    fault_add(w->cx, " would do, and rounds the values");
}

static void advise_wider(const writing *w, const dtype *type) {
    writing_advise_cast(w, wider_name(type));
    fault_add(w->cx, " keeps every value");
    if (type->kind == KIND_FLOAT && count_of_dtype(w->doc, type) > 1 &&
        !w->request.has_rival_cast && count_of_dtype(w->doc, dtype_of(DTYPE_FLOAT64)) == 0) {
        fault_add(w->cx, ", and ");
        advise_cast_of_floats(w->cx);
        fault_add(w->cx, " does so for the other tensors too");
    }
}

static void advise_without_cast(const writing *w, const tensor *t) {
    fault_add(w->cx, "it does not cast either, so write another format, as with ");
    writing_advise_format(w, w->format->info.many && document_has_several(w->doc) ? "json" : "pb");
    if (document_has_several(w->doc)) {
        fault_add(w->cx, ", or leave it out with " MENTIONED("exclude=NAME"));
        remedy_set_for(w->cx, "exclude", tensor_listed_name(t), "");
    }
}

bool writing_refuse_dtype(const writing *w, const tensor *t, bool has_complex64) {
    const dtype *type = t->dtype;
    report(w->cx, TENCONV_UNREPRESENTABLE, NULL, "%s cannot hold %s: ", w->format->info.name,
           type->name);
    if (dtype_size(type) == 0) {
        advise_without_cast(w, t);
    } else if (type == dtype_of(DTYPE_FLOAT64)) {
        advise_for_float64(w);
    } else if (type->kind != KIND_COMPLEX) {
        advise_wider(w, type);
    } else if (has_complex64) {
        writing_advise_cast(w, "complex64");
        fault_add(w->cx, " would do, and rounds the values");
    } else {
        writing_advise_cast(w, type == dtype_of(DTYPE_COMPLEX64) ? "float32" : "float64");
        fault_add(w->cx, " would do if no value has an imaginary part");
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
