/* The tables of a TFLite model, as far as they are read, and what tensors and ports share. */
#ifndef FORMAT_TFLITE_SCHEMA_H
#define FORMAT_TFLITE_SCHEMA_H

#include "format/tflite/flatbuffer.h"
#include "tensor/tensor.h"

/* The numbers of fields. */
enum { MODEL_OPERATORS = 1, MODEL_SUBGRAPHS = 2, MODEL_BUFFERS = 4, MODEL_SIGNATURES = 7 };
enum { SUBGRAPH_TENSORS, SUBGRAPH_INPUTS, SUBGRAPH_OUTPUTS };
enum { BUFFER_DATA, BUFFER_OFFSET, BUFFER_SIZE };
enum { SIGNATURE_INPUTS, SIGNATURE_OUTPUTS, SIGNATURE_KEY, SIGNATURE_SUBGRAPH = 4 };
enum { PORT_NAME, PORT_TENSOR };
enum { QUANTIZED_SCALES = 2, QUANTIZED_ZERO_POINTS, QUANTIZED_DETAILS_KIND, QUANTIZED_AXIS = 6 };
enum {
    TENSOR_SHAPE,
    TENSOR_TYPE,
    TENSOR_BUFFER,
    TENSOR_NAME,
    TENSOR_QUANTIZATION,
    TENSOR_SPARSITY = 6,
    TENSOR_SHAPE_SIGNATURE,
    TENSOR_HAS_RANK,
    TENSOR_EXTERNAL_BUFFER = 10
};

typedef struct tflite_model {
    flatbuffer file;
    flat_table root;
    flat_vector subgraphs, buffers;
    bool gives_stored;  /* integers that are quantized stay as they are */
    bool marks_ranks;   /* some tensor says that it has one, as none does in older files */
    uint64_t allowance; /* see tflite_spend */
} tflite_model;

/* Many offsets may lead to one table, so a small file could list without end. Each table that is
 * visited is paid for here, with the `bytes` of its name and shape. */
bool tflite_spend(tflite_model *model, uint64_t bytes);

/* A string that must be UTF-8. */
span tflite_text(flat_table table, unsigned field);

/* That of a tensor, or if that is empty, its index. */
span tflite_name(flat_table entry, uint64_t index);

/* Of a tensor. NULL for a type that is not known. */
const dtype *tflite_dtype(flat_table entry);

/* From a vector of int32. */
bool tflite_shape(context *cx, flat_vector dims, shape *form);

#endif
