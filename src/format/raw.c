/* raw: the elements as tensor_content lays them out, and nothing else. */
#include "format/dtypes.h"

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    span bytes = *(const span *)t->source;
    if (!hinted_dtype(hints)) {
        return reject(
            cx, TENCONV_INVALID_DTYPE, NULL,
            "raw bytes do not say what they are: pass the option dtype, such as dtype=float32");
    }
    tensor_set_dtype(t, hinted_dtype(hints));
    size_t size = dtype_size(t->dtype);
    if (size == 0) {
        return reject(cx, TENCONV_INVALID_DTYPE, NULL,
                      "raw holds only dtypes of a fixed size, and %s is not one", t->dtype->name);
    }
    shape form = hints->shape ? *hints->shape : shape_of_vector();
    return shape_resolve(cx, &form, NULL, bytes.size / size) &&
           tensor_set_shape(cx, t, form, NULL) && tensor_take_bytes(cx, t, bytes, "the input");
}

static bool read_raw(const reading *r) {
    return document_add(r->cx, r->doc, &(tensor){.load = load, .source = &r->input});
}

static bool write_raw(writing *w) {
    const tensor *t = document_tensor(w->doc, 0);
    if (dtype_size(t->dtype) == 0) {
        return writing_refuse_dtype(w, t, true);
    }
    number_run numbers = tensor_numbers(t);
    plan_run(w->out, STEP_RAW, &numbers);
    return true;
}

const format format_raw = {
    .info = {.name = "raw",
             .media_type = MEDIA_BYTES,
             .extensions = {".bin", ".raw"},
             .summary = "Little-endian elements only",
             .binary = true,
             READ_AND_WRITTEN},
    .list = read_raw,
    .write = write_raw,
    .may_be_empty = true,
    .takes_any_bytes = true,
};
