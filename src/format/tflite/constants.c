#include "format/tflite/constants.h"

#include "format/packed.h"
#include "format/tflite/quantized.h"
#include "tensor/deferred.h"

typedef struct constant {
    const tflite_model *model;
    flat_table entry;
    span data;
} constant;

/* NULL if it can be read. */
static const char *why_unread(flat_table entry, const quantization *q) {
    const dtype *type = tflite_dtype(entry);
    if (flat_child(entry, TENSOR_SPARSITY).at) {
        return "it is sparse, which tenconv does not read: convert the model without "
               "EXPERIMENTAL_SPARSITY";
    }
    if (q->has_details) {
        return "it is quantized blockwise, or in a custom way, which tenconv does not read: "
               "quantize the model per channel";
    }
    if (flat_uint(entry, TENSOR_EXTERNAL_BUFFER, 4)) {
        return "its values are in another file, which tenconv does not read: convert the model "
               "with its weights inside";
    }
    if (type && type->kind == KIND_STRING) {
        return "it holds strings, which tenconv does not read from a TFLite model: take it from "
               "the LiteRT interpreter";
    }
    return type && dtype_size(type)
               ? NULL
               : "its TFLite type is not one that tenconv reads: take it from the LiteRT "
                 "interpreter";
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const constant *c = t->reader_data;
    quantization q = quantization_of(c->entry);
    const char *problem = why_unread(c->entry, &q);
    if (problem) {
        return reject(cx, TENCONV_UNREPRESENTABLE, t->at, "%s", problem);
    }
    t->dtype = tflite_dtype(c->entry);
    shape form;
    if (!tflite_shape(cx, flat_items(c->entry, TENSOR_SHAPE, 4), &form) ||
        !tensor_set_shape(cx, t, form, t->at)) {
        return false;
    }
    if (packed_size(t) != c->data.size) {
        return reject(cx, TENCONV_MALFORMED, t->at,
                      "it has %zu byte%s, but the shape %s of %s needs %" PRIu64
                      ", so the file is damaged: fetch or write it again",
                      c->data.size, plural(c->data.size), shape_phrase(form).text, t->dtype->name,
                      packed_size(t));
    }
    if (q.scales.count && !c->model->gives_stored && !quantization_apply(cx, t, &q)) {
        return false;
    }
    t->lacks_values = hints->wanted == LOAD_SHAPE;
    return t->lacks_values ||
           (t->encoding ? tensor_take_encoded : packed_take)(cx, t, c->data, "its data");
}

/* A model of more than 2 GB keeps its data after the flatbuffer, at an offset from the file's
 * start. Buffer 0 and the offset 1 both stand for none. */
static span data_of(const tflite_model *model, uint64_t index) {
    if (index == 0) {
        return (span){0};
    }
    flat_table buffer = flat_table_at(model->buffers, index, "buffer");
    uint64_t offset = flat_uint(buffer, BUFFER_OFFSET, 8);
    return offset > 1
               ? flat_range(&model->file, offset, flat_uint(buffer, BUFFER_SIZE, 8), buffer.at)
               : flat_bytes(buffer, BUFFER_DATA);
}

static bool list_tensor(tflite_model *model, flat_table entry, size_t index, document *doc) {
    context *cx = model->file.cx;
    span data = data_of(model, flat_uint(entry, TENSOR_BUFFER, 4));
    if (!data.size && !flat_uint(entry, TENSOR_EXTERNAL_BUFFER, 4)) {
        return tflite_spend(model, 0);
    }
    span name = tflite_name(entry, index);
    constant *c = tflite_spend(model, name.size + flat_items(entry, TENSOR_SHAPE, 4).count * 4)
                      ? allocate(cx, 1, sizeof *c)
                      : NULL;
    if (!c) {
        return false;
    }
    *c = (constant){model, entry, data};
    return document_add(
        cx, doc,
        &(tensor){name, true, entry.at, .load = load, .reader_data = c, .name_yields = true});
}

bool tflite_list_constants(tflite_model *model, document *doc) {
    context *cx = model->file.cx;
    /* Also those of no tensor, so that a file is never cut unnoticed. */
    for (size_t i = 0; i < model->buffers.count && !failed(cx); i++) {
        data_of(model, i);
    }
    for (size_t i = 0; i < model->subgraphs.count && !failed(cx); i++) {
        flat_vector entries =
            flat_tables(flat_table_at(model->subgraphs, i, "subgraph"), SUBGRAPH_TENSORS);
        for (size_t index = 0; index < entries.count && !failed(cx); index++) {
            list_tensor(model, flat_table_at(entries, index, "tensor"), index, doc);
        }
    }
    return !failed(cx);
}
