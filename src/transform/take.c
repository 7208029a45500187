#include "transform/take.h"

#include "tensor/encoded.h"
#include "values/proto.h"

view view_of(const tensor *t) {
    const int64_t *own = t->deferred ? t->deferred->strides : NULL;
    view all = {.first = own ? t->deferred->first : 0};
    int64_t stride = (int64_t)t->count;
    for (size_t i = 0; i < t->shape.rank; i++) {
        stride = stride ? stride / t->shape.dims[i] : 0;
        view_add_axis(&all, t->shape.dims[i], own ? own[i] : stride);
    }
    return all;
}

/* How far back an axis reaches from its start. */
static int64_t reach_back(const view *v, size_t axis) {
    return v->strides[axis] < 0 ? -v->strides[axis] * (v->dims[axis] - 1) : 0;
}

/* The number of elements up to the last one that comes from before `limit`. */
static uint64_t count_up_to(const view *v, int64_t limit) {
    int64_t lowest = v->first;
    for (size_t i = 0; i < v->rank; i++) {
        lowest -= reach_back(v, i);
    }
    if (lowest >= limit) {
        return 0;
    }
    uint64_t last = 0;
    for (size_t i = 0; i < v->rank; i++) {
        uint64_t index = (uint64_t)v->dims[i] - 1;
        if (v->strides[i] > 0) {
            index = least(index, (uint64_t)((limit - 1 - lowest) / v->strides[i]));
            lowest += (int64_t)index * v->strides[i];
        }
        last = last * (uint64_t)v->dims[i] + index;
    }
    return last + 1;
}

/* Copies the first `count` elements of a view of the short list `t`. */
static void copy_short(context *cx, const view *v, const tensor *t, uint64_t count, uint8_t *out) {
    const uint8_t *from = t->data;
    size_t width = tensor_element_size(t->dtype);
    const void *filler = from + (t->stored - 1) * width;
    const message *empty = NULL;
    if (dtype_holds_messages(t->dtype)) {
        empty = message_new(cx, element_schema(t->dtype));
        filler = &empty;
    }
    int64_t index[MAX_RANK] = {0};
    int64_t at = v->first;
    for (uint64_t i = 0; i < count && may_go_on_at(cx, i); i++, out += width) {
        memcpy(out, (uint64_t)at < t->stored ? from + (size_t)at * width : filler, width);
        for (size_t axis = v->rank; axis--;) {
            if (++index[axis] < v->dims[axis]) {
                at += v->strides[axis];
                break;
            }
            at -= v->strides[axis] * (v->dims[axis] - 1);
            index[axis] = 0;
        }
    }
}

uint8_t *view_copy_run(context *cx, const tensor *t, uint64_t first, uint64_t count, uint8_t *out) {
    size_t width = tensor_element_size(t->dtype);
    if (first + count <= t->stored) {
        return put_span(out,
                        (span){(size_t)count * width, (const uint8_t *)t->data + first * width});
    }
    view run = {.first = (int64_t)first};
    view_add_axis(&run, (int64_t)count, 1);
    copy_short(cx, &run, t, count, out);
    return out + count * width;
}

/* `v` is simplified. */
static bool take_of_short(context *cx, const view *v, const tensor *whole, tensor *t) {
    const uint8_t *from = whole->data;
    size_t width = tensor_element_size(t->dtype);
    /* After a short list come empty messages, or else copies of its last value: one must stay. */
    bool repeats = !dtype_holds_messages(t->dtype);
    t->stored = least(count_up_to(v, (int64_t)whole->stored - repeats) + repeats, t->count);
    if (t->stored == 0 || view_is_a_run(v)) {
        t->data = from + least((uint64_t)v->first, whole->stored - 1) * width;
        return true;
    }
    uint64_t weight = saturating_mul(t->stored, dtype_size(t->dtype) ? width : 8);
    uint8_t *out = has_tensor_room(cx, weight) ? allocate(cx, t->stored, width) : NULL;
    if (out) {
        copy_short(cx, v, whole, t->stored, out);
    }
    t->data = out;
    return !failed(cx);
}

static bool decode_part(context *cx, const view *simple, const tensor *whole, tensor *t) {
    uint8_t *out = has_tensor_room(cx, saturating_mul(t->count, sizeof(float)))
                       ? allocate(cx, t->count, sizeof(float))
                       : NULL;
    t->data = out;
    t->stored = t->count;
    t->deferred = NULL;
    t->is_borrowed = false;
    return out && encoded_copy_view(cx, whole, simple, out);
}

/* A slice meets each block once. A transpose comes back to each many times, so it needs all the
 * values first. */
static bool take_of_encoded(context *cx, const view *v, tensor *whole, tensor *t) {
    view simple = view_simplified(v);
    deferred values = *whole->deferred;
    if (view_is_a_run(&simple)) {
        values.first += v->first;
        return tensor_defer(cx, t, values);
    }
    if (t->count < whole->count && tensor_needs_only_decoding(whole)) {
        return decode_part(cx, &simple, whole, t);
    }
    bool is_held = tensor_hold(cx, whole);
    t->data = whole->data;
    t->deferred = NULL;
    t->is_borrowed = false;
    return is_held && tensor_take_view(cx, t, v);
}

bool view_take(context *cx, const view *v, tensor *t) {
    tensor whole = *t;
    if (!tensor_set_dims(cx, t, v->dims, v->rank, NULL)) {
        return false;
    }
    if (t->lacks_values || t->count == 0 || t->stored == 0) {
        t->stored = 0;
        t->deferred = NULL;
        return true;
    }
    if (whole.stored < whole.count) {
        view simple = view_simplified(v);
        return take_of_short(cx, &simple, &whole, t);
    }
    return t->deferred && t->deferred->encoding ? take_of_encoded(cx, v, &whole, t)
                                                : tensor_take_view(cx, t, v);
}
