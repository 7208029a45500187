/* reshape: the same values in another shape. */
#include "transform/transform.h"

static bool apply(const transforming *how, tensor *t) {
    context *cx = how->cx;
    shape form = how->value->shape;
    uint64_t known = 1;
    bool is_open = false;
    for (size_t i = 0; i < form.rank; i++) {
        is_open |= form.dims[i] < 0;
        known = saturating_mul(known, form.dims[i] < 0 ? 1 : (uint64_t)form.dims[i]);
    }
    if (is_open && known ? t->count % known != 0 : t->count != known) {
        return reject(cx, TENCONV_INVALID_SHAPE, NULL,
                      "the shape %s holds %" PRIu64 " value%s, which reshape cannot put in %s: the "
                      "sizes must multiply to that count",
                      shape_phrase(t->shape).text, t->count, plural(t->count),
                      shape_phrase(form).text);
    }
    return shape_resolve(cx, &form, NULL, t->count) && tensor_set_shape(cx, t, form, NULL);
}

const transform transform_reshape = {OPTION_RESHAPE, NULL, apply};
