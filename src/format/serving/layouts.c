#include "format/serving/layouts.h"

#include "base/remedy.h"
#include "format/dtypes.h"
#include "tensor/portions.h"
#include "tensor/ragged.h"

/* `rank` is that of a value which stands under its name. */
static bool check_tensor(const writing *w, const tensor *t, row_style style, size_t rank) {
    if (t->dtype->kind == KIND_COMPLEX || dtype_holds_messages(t->dtype)) {
        return writing_refuse_dtype(w, t, false);
    }
    if (style.has_names && !style.is_dataframe && !document_has_several(w->doc) &&
        same_key(t->name, "b64") && rank == 0 && t->dtype->kind == KIND_STRING) {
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
        TENSOR_SCOPE(w->cx, w->doc, t);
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

static bool is_table(row_style style) {
    return style.is_lines || style.is_dataframe;
}

/* Ends the sentence of an error with the layout that needs no rows. */
static bool advise_columns(context *cx, row_style style) {
    fault_add(cx, ": pass %s", is_table(style) ? ADVISED("to=json") : ADVISED("layout=columns"));
    remedy_set(cx, is_table(style) ? "to" : "layout", is_table(style) ? "json" : "columns");
    return false;
}

static bool advise_padding(context *cx, const tensor *t) {
    if (t->dtype->kind == KIND_STRING) {
        fault_add(cx, ", or fill the short rows with empty text, by " ADVISED_OWN("pad="));
        remedy_set_own(cx, "pad", "");
    } else {
        fault_add(cx, ", or fill the short rows with " ADVISED("pad=0"));
        remedy_set(cx, "pad", "0");
    }
    return false;
}

static bool check_first_dim(const writing *w, const tensor *t, row_style style) {
    const tensor *first = document_first(w->doc);
    if (t->shape.rank == 0) {
        report(w->cx, TENCONV_UNREPRESENTABLE, NULL, "a scalar has no rows");
    } else if (t->row_lengths && !is_table(style)) {
        report(w->cx, TENCONV_UNREPRESENTABLE, NULL,
               "this is a ragged column, but the rows of a request must all have one shape");
        advise_columns(w->cx, style);
        return advise_padding(w->cx, t);
    } else if (tensor_row_count(t) != tensor_row_count(first)) {
        report(w->cx, TENCONV_UNREPRESENTABLE, NULL,
               "rows need one first dimension in all tensors, but this has %" PRIu64
               " and %s has %" PRIu64,
               tensor_row_count(t), quote(first->name).text, tensor_row_count(first));
    } else {
        return true;
    }
    return advise_columns(w->cx, style);
}

bool write_as_rows(const writing *w, json_out *out, row_style style) {
    if (w->request.part == WRITE_ROWS) {
        return write_rows(out, w->doc, style);
    }
    if (document_count(w->doc) == 0) {
        report(w->cx, TENCONV_UNREPRESENTABLE, NULL, "a set with no tensors has no rows");
        return advise_columns(w->cx, style);
    }
    for (size_t i = 0; i < document_count(w->doc); i++) {
        const tensor *t = document_tensor(w->doc, i);
        TENSOR_SCOPE(w->cx, w->doc, t);
        if (!check_first_dim(w, t, style) ||
            !check_tensor(w, t, style, t->shape.rank - !t->row_lengths)) {
            return false;
        }
    }
    const tensor *first = document_tensor(w->doc, 0);
    if (w->doc->place) {
        return tensor_row_count(first) == 0 ||
               write_row_portion(out, w->doc, style, w->request.round);
    }
    if (!style.has_names && !is_table(style)) {
        return write_column(out, first, style);
    }
    if (tensor_row_count(first) == 0 && style.has_names && !style.is_dataframe) {
        add_warning(w->cx, TENCONV_DROPPED_DETAILS, "with no rows, nothing shows the names %s",
                    document_names(w->doc).text);
    }
    return w->request.part == WRITE_OPENING ? charge_row_names(w->cx, w->doc)
                                            : write_rows(out, w->doc, style);
}
