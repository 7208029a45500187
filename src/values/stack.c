#include "values/stack.h"

#include "base/arena_mark.h"
#include "base/scratch.h"
#include "tensor/hints.h"
#include "values/proto.h"

bool tensor_set_stacked_shape(context *cx, tensor *t, shape outer, shape inner) {
    int64_t *dims = allocate(cx, outer.rank + inner.rank, sizeof *dims);
    for (size_t i = 0; dims && i < outer.rank + inner.rank; i++) {
        dims[i] = i < outer.rank ? outer.dims[i] : inner.dims[i - outer.rank];
    }
    return dims && tensor_set_shape(cx, t, (shape){dims, outer.rank + inner.rank}, NULL);
}

static size_t item_bytes(const dtype *type) {
    return type->kind == KIND_STRING    ? sizeof(span)
           : dtype_holds_messages(type) ? sizeof(message *)
                                        : dtype_size(type);
}

static bool copy_values(context *cx, const tensor *part, uint8_t *out) {
    if (!dtype_holds_messages(part->dtype)) {
        return tensor_copy_values(part, out) != NULL;
    }
    message *empty = message_new(cx, element_schema(part->dtype));
    for (uint64_t i = 0; i < part->count; i++) {
        ((message **)(void *)out)[i] = i < part->stored ? ((message *const *)part->data)[i] : empty;
    }
    return empty != NULL;
}

/* Whether a copy of the values needs no memory but `bytes`. */
static bool stands_alone(const tensor *part, span bytes) {
    for (uint64_t i = 0; part->dtype->kind == KIND_STRING && i < part->stored; i++) {
        if ((uintptr_t)tensor_string(part, i).data - (uintptr_t)bytes.data > bytes.size) {
            return false;
        }
    }
    return !dtype_holds_messages(part->dtype);
}

static bool read_part(context *cx, const stacking *parts, uint64_t index, tensor *part,
                      span *bytes) {
    if (!parts->read(cx, parts->from, index, part, bytes)) {
        return false;
    }
    tensor_warn_if_short(cx, part);
    if (part->proto) {
        proto_warn_unknown(cx, part->proto);
        proto_warn_dim_names(cx, part->proto);
    }
    return true;
}

bool stack_check_like(context *cx, const tensor *outer, uint64_t index, const tensor *part,
                      const tensor *first, span bytes) {
    return (part->dtype == first->dtype && shape_matches(part->shape, first->shape)) ||
           reject(cx, TENCONV_RAGGED, bytes.data,
                  "element %s is %s %s, but the first is %s %s: they make one tensor only if all "
                  "agree in dtype and shape",
                  tensor_position(outer, index).text, part->dtype->name,
                  shape_phrase(part->shape).text, first->dtype->name,
                  shape_phrase(first->shape).text);
}

/* Copies a part that is like the first. False if that fails, or if `must_stand_alone` and it does
 * not. */
static bool copy_part(context *cx, const stacking *parts, uint64_t index, const tensor *first,
                      uint8_t *out, bool must_stand_alone) {
    tensor part;
    span bytes;
    return read_part(cx, parts, index, &part, &bytes) &&
           stack_check_like(cx, parts->outer, index, &part, first, bytes) &&
           (!must_stand_alone || stands_alone(&part, bytes)) && copy_values(cx, &part, out);
}

/* The next part uses the same memory of `cx` again. */
static bool copy_in_passing(context *cx, const stacking *parts, uint64_t index, const tensor *first,
                            uint8_t *out) {
    arena_mark mark = arena_mark_now(&cx->memory);
    uint64_t message_bytes = cx->job->message_bytes;
    bool is_copied = copy_part(cx, parts, index, first, out, true);
    if (is_copied && arena_reuse_from(&cx->memory, mark)) {
        cx->job->message_bytes = message_bytes;
    }
    return is_copied;
}

static bool fill(context *cx, const stacking *parts, const tensor *first, uint8_t *values) {
    const tensor *outer = parts->outer;
    size_t size = (size_t)first->count * item_bytes(first->dtype);
    uint64_t index = 1;
    copy_values(cx, first, values);
    context *scratch = scratch_new(cx);
    while (index < outer->stored && !failed(cx) &&
           copy_in_passing(scratch, parts, index, first, values + index * size)) {
        index++;
    }
    scratch_clear(scratch);
    for (; index < outer->stored && !failed(cx); index++) {
        copy_part(cx, parts, index, first, values + index * size, false);
    }
    for (; size && index < outer->count && !failed(cx); index++) {
        memcpy(values + index * size, values + (index - 1) * size, size);
    }
    return !failed(cx);
}

bool tensor_stack(context *cx, const stacking *parts, tensor *t) {
    tensor first;
    span bytes;
    tensor whole = *t;
    if (!read_part(cx, parts, 0, &first, &bytes) ||
        !tensor_set_stacked_shape(cx, &whole, parts->outer->shape, first.shape)) {
        return false;
    }
    whole.dtype = first.dtype;
    whole.is_ref = first.is_ref;
    if (parts->outer->count == 1) {
        whole.data = first.data;
        whole.stored = first.stored;
    } else {
        size_t least_weight = dtype_size(first.dtype) ? dtype_size(first.dtype) : sizeof(void *);
        uint8_t *values = has_tensor_room(cx, saturating_mul(whole.count, least_weight))
                              ? allocate(cx, whole.count, item_bytes(first.dtype))
                              : NULL;
        if (!values || !fill(cx, parts, &first, values)) {
            return false;
        }
        whole.data = values;
        whole.stored = whole.count;
    }
    *t = whole;
    return true;
}
