/* Checks a TensorProto, and finds its values. */
#include "base/remedy.h"
#include "protobuf/syntaxes.h"
#include "protobuf/wire.h"
#include "tensor/dtype_names.h"
#include "values/fields.h"
#include "values/proto.h"

enum { FIELD_DTYPE = 1, FIELD_SHAPE = 2, FIELD_CONTENT = 4 };

/* Makes the error one of the field `f`. */
static bool blame(context *cx, const message *m, const field *f) {
    uintptr_t offset = (uintptr_t)cx->job->error.at - (uintptr_t)cx->job->focus.input.data;
    if (offset > cx->job->focus.input.size) { /* in bytes that were decoded from text */
        cx->job->error.at = *field_place(m, f);
    }
    fault_in_key(cx, span_of(f->name));
    return false;
}

/* check=false works only for a conversion in which no other option touches the tensor. */
static void advise_on_dtype(context *cx, int32_t value, const tensor_hints *hints) {
    if (value == 0) {
        fault_add(cx, ", or pass " MENTIONED("dtype=DTYPE"));
    } else if (hints->passes_to && !cx->job->focus.subject && !hinted_dtype(hints) &&
               !hints->shape) {
        fault_add(
            cx, ", or look at the message with " ADVISED("check=false") " "
                                                                        "and " ADVISED("to=pbtxt"));
        remedy_set(cx, "check", "false");
        remedy_also(cx);
        remedy_set(cx, "to", "pbtxt");
        remedy_also(cx);
        remedy_drop(cx, "storage");
    }
}

static bool load_dtype(context *cx, tensor *t, tensor_proto *proto, const tensor_hints *hints) {
    if (proto->dtype == 0) {
        proto->dtype = (Tensorflow__DataType)hinted_dtype(hints);
    }
    int32_t value = (int32_t)proto->dtype;
    if (!dtype_of(value)) {
        report(cx, TENCONV_INVALID_DTYPE, NULL, "%s: %s",
               dtype_explain_number(value, LANGUAGE_ANY).text,
               value ? "see the list of dtypes" : "set it");
        advise_on_dtype(cx, value, hints);
        return blame(cx, &proto->base, field_with_id(&proto->base, FIELD_DTYPE));
    }
    tensor_set_dtype(t, value);
    return true;
}

static bool read_shape(context *cx, tensor *t, const tensor_proto *proto) {
    const Tensorflow__TensorShapeProto *given = proto->tensor_shape;
    size_t rank = given ? given->n_dim : 0;
    int64_t *dims = allocate(cx, rank, sizeof *dims);
    for (size_t i = 0; dims && i < rank; i++) {
        dims[i] = given->dim[i]->size;
    }
    return (dims && tensor_set_shape(cx, t, (shape){dims, rank}, NULL)) ||
           blame(cx, &proto->base, field_with_id(&proto->base, FIELD_SHAPE));
}

/* Gives a message that has no shape the one of the option. */
static bool supply_shape(context *cx, tensor *t, tensor_proto *proto, shape form, uint64_t listed) {
    size_t content = proto->tensor_content.len;
    size_t size = dtype_size(t->dtype);
    if (content == 0 || size) { /* else the count is not known, and a -1 stays to be refused */
        if (!shape_resolve(cx, &form, NULL, content ? content / size : listed)) {
            return false;
        }
    }
    proto->tensor_shape = NULL;
    return tensor_set_shape(cx, t, form, NULL) && proto_set_shape(cx, proto, form);
}

static bool refuse_framing(context *cx, const tensor *t, span content) {
    return reject(cx, TENCONV_COUNT_MISMATCH, content.data,
                  "for the shape %s of %s, tensor_content must be %" PRIu64
                  " length%s as varints and "
                  "then that many bytes, but its %zu byte%s are not: %s belong in %s",
                  shape_phrase(t->shape).text, t->dtype->name, t->count, plural(t->count),
                  content.size, plural(content.size),
                  t->dtype->kind == KIND_STRING ? "a file's bytes, or plain text," : "the messages",
                  t->dtype->field);
}

static span *read_frames(context *cx, const tensor *t, span content) {
    span *frames = t->count <= content.size ? allocate(cx, t->count, sizeof *frames) : NULL;
    span rest = content;
    uint64_t total = 0;
    for (size_t i = 0; frames && i < t->count; i++) {
        if (!may_go_on(cx)) {
            return NULL;
        }
        uint64_t size = 0;
        total =
            wire_read_varint(&rest, &size) == WIRE_OK ? saturating_add(total, size) : UINT64_MAX;
        frames[i].size = (size_t)size;
    }
    if (!frames || total != rest.size) {
        refuse_framing(cx, t, content);
        return NULL;
    }
    for (size_t i = 0; i < t->count; rest.data += frames[i++].size) {
        frames[i].data = rest.data;
    }
    return frames;
}

static bool read_content(context *cx, tensor *t, span content) {
    if (dtype_size(t->dtype)) {
        return tensor_take_bytes(cx, t, content, "tensor_content");
    }
    const span *frames = read_frames(cx, t, content);
    t->data = frames;
    t->stored = t->count;
    if (!frames || t->dtype->kind == KIND_STRING) {
        return frames != NULL;
    }
    message **elements = allocate(cx, t->count, sizeof(message *));
    for (size_t i = 0; elements && i < t->count; i++) {
        elements[i] = message_new(cx, element_schema(t->dtype));
        if (!elements[i] || !message_read_wire(cx, &tensor_dialect, frames[i], elements[i], 1)) {
            fault_in_index(cx, i);
            return false;
        }
    }
    t->data = elements;
    return elements != NULL;
}

/* The entries of the dtype's list. */
static uint64_t count_listed(const message *m, const field *f) {
    return field_repeats(f) ? field_count(m, f) : field_bytes(m, f, 0).count;
}

static bool read_list(context *cx, tensor *t, const message *m, const field *f) {
    uint64_t listed = count_listed(m, f);
    t->stored = listed / dtype_parts(t->dtype);
    if (listed % dtype_parts(t->dtype)) {
        return reject(cx, TENCONV_COUNT_MISMATCH, NULL,
                      "%s has %" PRIu64 " number%s, but it holds real and imaginary parts in pairs",
                      f->name, listed, plural(listed));
    }
    if (t->stored > t->count) {
        return reject(cx, TENCONV_COUNT_MISMATCH, NULL,
                      "%s has %" PRIu64 " value%s, but the shape %s holds %" PRIu64 ": %s", f->name,
                      t->stored, plural(t->stored), shape_phrase(t->shape).text, t->count,
                      t->shape.rank ? "correct the shape"
                                    : "a message without dims is a scalar, so set tensor_shape");
    }
    return true;
}

static bool holds_values(const field *f) {
    return f->id >= FIELD_CONTENT;
}

static bool load_values(context *cx, tensor *t, const tensor_proto *proto, const field *own) {
    const message *m = &proto->base;
    const field *content = field_with_id(m, FIELD_CONTENT);
    if (!fields_check_others(cx, m, t, own, content, holds_values)) {
        return false;
    }
    if (t->proto_storage == STORAGE_CONTENT) {
        return read_content(cx, t, (span){proto->tensor_content.len, proto->tensor_content.data}) ||
               blame(cx, m, content);
    }
    if (!read_list(cx, t, m, own)) {
        return blame(cx, m, own);
    }
    t->data = dtype_size(t->dtype)
                  ? fields_narrow(cx, m, own, fields_listed_type(t->dtype), t->dtype->name)
                  : field_items(m, own);
    return !failed(cx) && tensor_clear_spare_bits(cx, t);
}

bool tensor_load_proto(context *cx, tensor *t, const tensor_hints *hints) {
    /* Hints go into a copy, so that the tensor as it was listed can be loaded again. */
    tensor_proto *proto = t->proto = !t->proto ? message_new(cx, TENSOR_PROTO)
                                     : hinted_dtype(hints) || hints->shape
                                         ? message_copy(cx, t->proto)
                                         : t->proto;
    if (!proto || !hints->check) {
        return proto != NULL;
    }
    t->proto_storage = proto->tensor_content.len ? STORAGE_CONTENT : STORAGE_FIELDS;
    if (!load_dtype(cx, t, proto, hints)) {
        return false;
    }
    const field *own = field_named(&proto->base, t->dtype->field);
    const Tensorflow__TensorShapeProto *given = proto->tensor_shape;
    bool lacks_shape = !given || (given->unknown_rank && given->n_dim == 0);
    bool has_shape = lacks_shape && hints->shape
                         ? supply_shape(cx, t, proto, *hints->shape,
                                        count_listed(&proto->base, own) / dtype_parts(t->dtype))
                         : read_shape(cx, t, proto);
    return has_shape && load_values(cx, t, proto, own);
}
