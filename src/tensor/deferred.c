#include "tensor/deferred.h"

deferred deferred_of(const tensor *t) {
    return t->deferred ? *t->deferred : (deferred){t->data, .from = t->dtype, .to = t->dtype};
}

bool tensor_defer(context *cx, tensor *t, deferred values) {
    deferred *kept = allocate(cx, 1, sizeof *kept);
    if (kept) {
        *kept = values;
    }
    t->deferred = kept;
    t->dtype = values.to;
    t->data = NULL;
    t->stored = t->count;
    return kept != NULL;
}

bool tensor_take_encoded(context *cx, tensor *t, span bytes, const char *what) {
    const encoding *how = t->encoding;
    uint64_t blocks = t->count / how->block_values + (t->count % how->block_values != 0);
    uint64_t needed = saturating_mul(blocks, how->block_bytes);
    if (bytes.size != needed) {
        return reject(cx, TENCONV_COUNT_MISMATCH, bytes.data,
                      "%s has %zu byte%s, but the shape %s of %s needs %" PRIu64
                      ": check the dtype and the shape",
                      what, bytes.size, plural(bytes.size), shape_phrase(t->shape).text, how->name,
                      needed);
    }

    t->is_borrowed = bytes_are_input(cx, bytes);
    return tensor_defer(cx, t, (deferred){bytes.data, how, .from = t->dtype, .to = t->dtype});
}

bool tensor_from_big_endian(context *cx, tensor *t) {
    deferred values = {t->data, .from = t->dtype, .to = t->dtype, .is_big_endian = true};
    if (dtype_size(t->dtype) == 1 || t->stored == 0) {
        return true;
    }
    if (t->stored == t->count) {
        return tensor_defer(cx, t, values);
    }
    uint8_t *few = allocate(cx, t->stored, dtype_size(t->dtype));
    t->data = few;
    t->is_borrowed = false;
    return few && deferred_make_all(cx, &values, t->stored, few, &(cast_outcome){0});
}

bool tensor_take_view(context *cx, tensor *t, const view *v) {
    deferred values = deferred_of(t);
    view simple = view_simplified(v);
    if (t->count == 0 || view_is_a_run(&simple)) {
        t->data = t->count ? values.data + (size_t)v->first * tensor_element_size(t->dtype) : NULL;
        t->deferred = NULL;
        t->stored = t->count;
        return !values.is_big_endian || tensor_from_big_endian(cx, t);
    }
    shape strides;
    if (!shape_copy(cx, &values.dims, v->dims, v->rank) ||
        !shape_copy(cx, &strides, v->strides, v->rank)) {
        return false;
    }
    values.first = v->first;
    values.strides = strides.dims;
    return tensor_defer(cx, t, values);
}

bool tensor_hold(context *cx, tensor *t) {
    const deferred *values = t->deferred;
    if (!values) {
        return true;
    }
    size_t width = tensor_element_size(t->dtype);
    uint64_t weight = saturating_mul(t->count, dtype_size(t->dtype) ? width : 8);
    uint8_t *out = has_tensor_room(cx, weight) ? allocate(cx, t->count, width) : NULL;
    t->data = out;
    t->deferred = NULL;
    t->is_borrowed = false;
    return out && deferred_make_all(cx, values, t->count, out, &(cast_outcome){0});
}

bool tensor_finish(context *cx, tensor *t) {
    return t->lacks_values || !t->finish || (tensor_hold(cx, t) && t->finish(cx, t));
}

static bool visit_deferred(context *cx, const number_run *run, void (*visit)(void *, span),
                           void *state) {
    uint64_t count = run->count / run->parts;
    size_t most = deferred_window(run->deferred);
    size_t bytes = deferred_window_bytes(run->deferred, count);
    uint8_t *memory = allocate(cx, bytes, 1);
    for (uint64_t done = 0; done < count && !failed(cx); done += most) {
        size_t size = (size_t)least(most, count - done);
        if (deferred_make_window(cx, run->deferred, done, size, memory)) {
            visit(state, (span){size * run->parts * run_width(run), memory});
        }
    }
    arena_release(&cx->memory, memory, bytes);
    return !failed(cx);
}

bool run_visit(context *cx, const number_run *run, void (*visit)(void *, span), void *state) {
    enum { PIECE = RUN_GRAIN << 14 }; /* bytes, between two looks for a cancel */
    if (run->deferred) {
        return visit_deferred(cx, run, visit, state);
    }
    uint8_t scratch[RUN_SCRATCH];
    for (uint64_t at = 0, size = run_size(run); at < size && may_go_on(cx);) {
        span piece = run_window(run, at, least(size - at, PIECE), scratch);
        visit(state, piece);
        input_passed(cx, piece.size);
        at += piece.size;
    }
    return !failed(cx);
}
