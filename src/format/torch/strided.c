#include "format/torch/strided.h"

#include "format/e8m0.h"
#include "format/packed.h"
#include "tensor/deferred.h"

bool strided_read_sizes(context *cx, const uint8_t *at, pickled tuple, const char *what,
                        int64_t *sizes, size_t *count) {
    *count = pickled_count(tuple);
    if (*count > MAX_RANK) {
        return shape_too_deep(cx, at);
    }
    bool is_sound = pickled_is_sequence(tuple);
    for (size_t i = 0; is_sound && i < *count; i++) {
        is_sound = pickled_is_size(pickled_at(tuple, i));
        sizes[i] = pickled_at(tuple, i).integer;
    }
    return is_sound || reject(cx, TENCONV_MALFORMED, at,
                              "its %s are not whole numbers from 0 up: the file is damaged", what);
}

size_t strided_element_size(const strided *s) {
    return s->is_scale ? 1 : dtype_size(s->type);
}

/* Of the elements from the start of the bytes to the last that is shown. There is at least one. */
static uint64_t extent(const view *v) {
    uint64_t count = (uint64_t)v->first + 1;
    for (size_t i = 0; i < v->rank; i++) {
        count = saturating_add(count,
                               saturating_mul((uint64_t)v->dims[i] - 1, (uint64_t)v->strides[i]));
    }
    return count;
}

/* As safetensors does, this counts float4's values along the last axis, and not its pairs. */
static bool set_shape(context *cx, const strided *s, tensor *t) {
    view values = s->elements;
    if (dtype_is_sub_byte(s->type)) {
        if (values.rank == 0) {
            view_add_axis(&values, 1, 0);
        }
        int64_t *last = &values.dims[values.rank - 1];
        *last = (int64_t)least((uint64_t)*last * 2, INT64_MAX);
    }
    return tensor_set_dims(cx, t, values.dims, values.rank, s->at);
}

bool strided_describe(context *cx, strided *s, uint64_t size, tensor *t) {
    view *v = &s->elements;
    t->dtype = s->type;
    if (s->is_scale) {
        tensor_set_encoding(t, &encoding_e8m0);
    }
    if (!set_shape(cx, s, t)) {
        return false;
    }
    /* A stride that is never taken may be any number, and so overflow in a later product. */
    v->first = t->count ? v->first : 0;
    for (size_t i = 0; i < v->rank; i++) {
        v->strides[i] = t->count && v->dims[i] > 1 ? v->strides[i] : 0;
    }
    uint64_t needed = t->count ? saturating_mul(extent(v), strided_element_size(s)) : 0;
    return needed <= size ||
           reject(cx, TENCONV_MALFORMED, s->at,
                  "with the shape %s, its values reach to byte %" PRIu64 " of only %" PRIu64
                  ": the file is damaged, or the storage was freed before it was saved",
                  shape_phrase(t->shape).text, needed, size);
}

static uint64_t adjusted(const strided *s, uint64_t bits, size_t size, bool is_imaginary) {
    bits = s->is_big_endian ? __builtin_bswap64(bits) >> (64 - 8 * size) : bits;
    if (s->is_negated == (s->is_conjugated && is_imaginary)) {
        return bits;
    }
    return dtype_is_integer(s->type) ? 0 - bits : bits ^ (uint64_t)1 << (8 * size - 1);
}

static bool adjust(context *cx, const strided *s, span *bytes) {
    size_t parts = dtype_parts(s->type);
    size_t size = strided_element_size(s) / parts;
    uint8_t *copy = has_tensor_room(cx, bytes->size) ? allocate(cx, bytes->size, 1) : NULL;
    for (size_t i = 0; copy && size && i < bytes->size / size && may_go_on_at(cx, i); i++) {
        uint64_t bits = load_uint(bytes->data + i * size, size);
        store_uint(copy + i * size, size, adjusted(s, bits, size, parts == 2 && i % 2));
    }
    bytes->data = copy;
    return !failed(cx);
}

/* Puts the elements in their order, as they are stored. */
static bool gather(context *cx, const strided *s, span *bytes) {
    tensor stored = {.dtype = s->is_scale ? dtype_of(DTYPE_UINT8) : s->type,
                     .count = view_count(&s->elements),
                     .data = bytes->data};
    bool is_held = tensor_take_view(cx, &stored, &s->elements) && tensor_hold(cx, &stored);
    *bytes = (span){(size_t)stored.count * strided_element_size(s), stored.data};
    return is_held;
}

bool strided_take(context *cx, const strided *s, span bytes, tensor *t) {
    if (t->count == 0) {
        return true;
    }
    /* Strides of 0 let a few bytes stand for any amount. */
    uint64_t size = saturating_mul(view_count(&s->elements), strided_element_size(s));
    if (size > bytes.size && !has_tensor_room(cx, size)) {
        return false;
    }
    view simple = view_simplified(&s->elements);
    bool is_adjusted = s->is_conjugated || s->is_negated || s->is_big_endian;
    bool is_plain = !is_adjusted && !s->is_scale && !dtype_is_sub_byte(s->type);
    if (is_plain && !view_is_a_run(&simple) && s->type->kind != KIND_BOOL) {
        t->data = bytes.data;
        t->is_borrowed = bytes_are_input(cx, bytes);
        return tensor_take_view(cx, t, &s->elements);
    }
    /* A slice would hide this work from the limits, and many tensors may share the same bytes. */
    bool is_copied = is_adjusted || dtype_is_sub_byte(s->type) || !view_is_a_run(&simple);
    return (!is_copied || !t->may_finish_later || charge_borrowed(cx, size)) &&
           gather(cx, s, &bytes) && (!is_adjusted || adjust(cx, s, &bytes)) &&
           (s->is_scale ? tensor_take_encoded : packed_take)(cx, t, bytes, "its storage");
}
