/* bytes: a whole file as one string, which is how a picture gets into a request. */
#include "format/format.h"

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    tensor_set_dtype(t, DTYPE_STRING);
    t->data = t->source;
    t->stored = 1;
    shape form = hints->shape ? *hints->shape : (shape){0};
    if (!shape_resolve(cx, &form, NULL, 1) || !tensor_set_shape(cx, t, form, NULL)) {
        return false;
    }
    return t->count == 1 || reject(cx, TENCONV_COUNT_MISMATCH, NULL,
                                   "the input is one string, but the shape %s holds %" PRIu64
                                   ": use shape=1, or none",
                                   shape_phrase(form).text, t->count);
}

static bool read_bytes(const reading *r) {
    return document_add(r->cx, r->doc, &(tensor){.load = load, .source = &r->input});
}

static bool write_bytes(writing *w) {
    const tensor *t = document_tensor(w->doc, 0);
    if (t->dtype->kind != KIND_STRING) {
        return reject(w->cx, TENCONV_UNREPRESENTABLE, NULL,
                      "bytes holds one string, but the tensor is %s: for its elements, write raw",
                      t->dtype->name);
    }
    if (t->count != 1) {
        return reject(w->cx, TENCONV_UNREPRESENTABLE, NULL,
                      "bytes holds one string, but the shape %s holds %" PRIu64
                      ": take one with slice, or write json",
                      shape_phrase(t->shape).text, t->count);
    }
    plan_span(w->out, tensor_string(t, 0));
    return true;
}

const format format_bytes = {
    .info = {.name = "bytes",
             .media_type = MEDIA_BYTES,
             .summary = "A whole file as one string",
             .binary = true,
             READ_AND_WRITTEN},
    .list = read_bytes,
    .write = write_bytes,
    .may_be_empty = true,
    .takes_any_bytes = true,
};
