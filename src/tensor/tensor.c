#include "tensor/tensor.h"

void tensor_set_dtype(tensor *t, int32_t value) {
    t->dtype = dtype_of(value);
    t->is_ref = dtype_is_ref(value);
}

void tensor_set_encoding(tensor *t, const encoding *how) {
    tensor_set_dtype(t, DTYPE_FLOAT32);
    t->encoding = how;
}

bool tensor_set_shape(context *cx, tensor *t, shape form, const uint8_t *at) {
    t->shape = form;
    return shape_count(cx, form, at, &t->count);
}

bool tensor_set_dims(context *cx, tensor *t, const int64_t *dims, size_t rank, const uint8_t *at) {
    shape form;
    return shape_copy(cx, &form, dims, rank) && tensor_set_shape(cx, t, form, at);
}

bool any_byte_has(span bytes, uint8_t bits) {
    uint64_t seen = 0;
    size_t i = 0;
    for (; i + 8 <= bytes.size; i += 8) {
        seen |= load_uint(bytes.data + i, 8);
    }
    for (; i < bytes.size; i++) {
        seen |= bytes.data[i];
    }
    return (seen & bits * 0x0101010101010101U) != 0;
}

static bool refuse_bool_byte(context *cx, const tensor *t, span bytes, const char *what) {
    size_t index = 0;
    while (bytes.data[index] <= 1) {
        index++;
    }
    return reject(cx, TENCONV_OUT_OF_RANGE, bytes.data + index,
                  "element %s is the byte %u in %s, but a bool is 0 or 1",
                  tensor_position(t, index).text, bytes.data[index], what);
}

bool tensor_clear_spare_bits(context *cx, tensor *t) {
    if (!dtype_is_sub_byte(t->dtype)) {
        return true;
    }
    uint8_t kept = (uint8_t)((1U << dtype_value_bits(t->dtype)) - 1);
    span bytes = {(size_t)t->stored, t->data};
    if (!any_byte_has(bytes, (uint8_t)~kept)) {
        return true;
    }
    uint8_t *low = allocate(cx, bytes.size, 1);
    for (size_t i = 0; low && i < bytes.size && may_go_on_at(cx, i); i++) {
        low[i] = bytes.data[i] & kept;
    }
    t->data = low;
    t->is_borrowed = false;
    return !failed(cx);
}

static bool check_bytes(context *cx, tensor *t, const char *what) {
    span bytes = {(size_t)t->stored * dtype_size(t->dtype), t->data};
    if (t->dtype->kind == KIND_BOOL && any_byte_has(bytes, 0xfe)) {
        return refuse_bool_byte(cx, t, bytes, what);
    }
    return tensor_clear_spare_bits(cx, t);
}

static bool check_part(context *cx, tensor *t) {
    return check_bytes(cx, t, "the slice");
}

bool tensor_take_bytes(context *cx, tensor *t, span bytes, const char *what) {
    size_t size = dtype_size(t->dtype);
    if (saturating_mul(t->count, size) != bytes.size) {
        return reject(cx, TENCONV_COUNT_MISMATCH, bytes.data,
                      "%s has %zu byte%s, but the shape %s of %s needs %" PRIu64
                      " value%s of %zu byte%s: check the dtype and the shape",
                      what, bytes.size, plural(bytes.size), shape_phrase(t->shape).text,
                      t->dtype->name, t->count, plural(t->count), size, plural(size));
    }
    t->data = bytes.data;
    t->stored = t->count;
    t->is_borrowed = bytes_are_input(cx, bytes);
    bool needs_check = t->dtype->kind == KIND_BOOL || dtype_is_sub_byte(t->dtype);
    t->finish = t->may_finish_later && needs_check ? check_part : NULL;
    return t->may_finish_later || check_bytes(cx, t, what);
}

number_run tensor_numbers(const tensor *t) {
    uint8_t parts = dtype_parts(t->dtype);
    return (number_run){t->dtype->number,       parts, t->data, t->stored * parts, t->count * parts,
                        .deferred = t->deferred};
}

span tensor_string(const tensor *t, uint64_t index) {
    return t->stored ? ((const span *)t->data)[least(index, t->stored - 1)] : span_of("");
}

void *tensor_copy_values(const tensor *t, void *out) {
    if (t->dtype->kind == KIND_STRING) {
        for (uint64_t i = 0; i < t->count; i++) {
            ((span *)out)[i] = tensor_string(t, i);
        }
        return out;
    }
    number_run numbers = tensor_numbers(t);
    uint8_t scratch[RUN_SCRATCH];
    for (uint64_t done = 0; done < run_size(&numbers);) {
        span piece = run_window(&numbers, done, run_size(&numbers) - done, scratch);
        put_span((uint8_t *)out + done, piece);
        done += piece.size;
    }
    return out;
}

bool tensor_expand(context *cx, tensor *t) {
    size_t size = tensor_element_size(t->dtype);
    void *all =
        has_tensor_room(cx, saturating_mul(t->count, size)) ? allocate(cx, t->count, size) : NULL;
    if (all) {
        t->data = tensor_copy_values(t, all);
        t->stored = t->count;
        t->is_borrowed = false;
    }
    return all != NULL;
}

phrase tensor_position(const tensor *t, uint64_t index) {
    phrase words = {{0}};
    uint64_t stride = t->count;
    for (size_t i = 0; i < t->shape.rank && stride; i++) {
        stride /= (uint64_t)t->shape.dims[i];
        phrase_add(&words, "[%" PRIu64 "]", index / stride + (i ? 0 : t->first_row));
        index %= stride;
    }
    return t->shape.rank ? words : (phrase){"[0]"};
}
