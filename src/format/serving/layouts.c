#include "format/serving/layouts.h"

#include "format/dtypes.h"

/* `rank` is that of a value which stands under its name. */
static bool check_tensor(const writing *w, const tensor *t, row_style style, size_t rank) {
    document_focus(w->cx, w->doc, t);
    if (t->dtype->kind == KIND_COMPLEX || dtype_holds_messages(t->dtype)) {
        return writing_refuse_dtype(w, t, false);
    }
    if (style.has_names && document_count(w->doc) == 1 && same_key(t->name, "b64") && rank == 0 &&
        t->dtype->kind == KIND_STRING) {
        return reject(w->cx, TENCONV_UNREPRESENTABLE, NULL,
                      "a lone string named b64 would be read as base64: give it another name");
    }
    for (size_t i = 0; i + 1 < t->shape.rank; i++) {
        if (t->shape.dims[i] == 0) {
            add_warning(w->cx, TENCONV_DROPPED_DETAILS,
                        "lists cannot show the dims that follow the 0 in the shape %s",
                        shape_phrase(t->shape).text);
        }
    }
    return true;
}

bool write_as_columns(const writing *w, json_out *out, row_style style) {
    if (style.has_names) {
        json_out_open(out, '{');
    }
    for (size_t i = 0; i < document_count(w->doc); i++) {
        const tensor *t = document_tensor(w->doc, i);
        if (style.has_names) {
            json_out_name(out, t->name);
        }
        if (!check_tensor(w, t, style, t->shape.rank) || !write_column(out, t, style)) {
            return false;
        }
    }
    if (style.has_names) {
        json_out_close(out, '}');
    }
    return true;
}

static bool check_first_dim(const writing *w, const tensor *t, row_style style) {
    const tensor *first = document_tensor(w->doc, 0);
    const char *advice = style.is_lines ? "write json" : "pass layout=columns";
    document_focus(w->cx, w->doc, t);
    if (t->shape.rank == 0) {
        return reject(w->cx, TENCONV_UNREPRESENTABLE, NULL, "a scalar has no rows: %s", advice);
    }
    return t->shape.dims[0] == first->shape.dims[0] ||
           reject(w->cx, TENCONV_UNREPRESENTABLE, NULL,
                  "rows need one first dimension in all tensors, but this has %" PRId64
                  " and %s has %" PRId64 ": %s",
                  t->shape.dims[0], quote(first->name).text, first->shape.dims[0], advice);
}

bool write_as_rows(const writing *w, json_out *out, row_style style) {
    if (document_count(w->doc) == 0) {
        return reject(w->cx, TENCONV_UNREPRESENTABLE, NULL,
                      "a set with no tensors has no rows: write json");
    }
    for (size_t i = 0; i < document_count(w->doc); i++) {
        const tensor *t = document_tensor(w->doc, i);
        if (!check_first_dim(w, t, style) || !check_tensor(w, t, style, t->shape.rank - 1)) {
            return false;
        }
    }
    w->cx->subject = NULL;
    const tensor *first = document_tensor(w->doc, 0);
    if (!style.has_names && !style.is_lines) {
        return write_column(out, first, style);
    }
    if (first->shape.dims[0] == 0 && style.has_names) {
        add_warning(w->cx, TENCONV_DROPPED_DETAILS, "with no rows, nothing shows the names %s",
                    document_names(w->doc).text);
    }
    return write_rows(out, w->doc, style);
}
