#include "values/weight.h"

#include "protobuf/syntaxes.h"
#include "protobuf/wire.h"

static uint64_t with_pointer(uint64_t size) {
    return size + 8;
}

static uint64_t with_length(uint64_t size) {
    return size + varint_size(size);
}

static uint64_t element_size(const tensor *t, uint64_t index) {
    if (t->dtype->kind == KIND_STRING) {
        return tensor_string(t, index).size;
    }
    return index < t->stored ? message_measure(((message *const *)t->data)[index]) : 0;
}

static inline wide_size add_up(const tensor *t, uint64_t count, uint64_t (*framed)(uint64_t)) {
    if (dtype_size(t->dtype)) {
        return (wide_size)count * dtype_size(t->dtype);
    }
    wide_size total = (wide_size)(count - t->stored) * framed(element_size(t, t->stored));
    bool has_spans = t->dtype->kind == KIND_STRING;
    for (uint64_t i = 0; i < t->stored; i++) {
        total += framed(has_spans ? ((const span *)t->data)[i].size : element_size(t, i));
    }
    return total;
}

uint64_t tensor_weight(const tensor *t, uint64_t count) {
    wide_size weight = add_up(t, count, with_pointer);
    return weight < UINT64_MAX ? (uint64_t)weight : UINT64_MAX;
}

wide_size tensor_content_size(const tensor *t) {
    return add_up(t, t->count, with_length);
}
