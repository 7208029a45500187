/* A tensor of an ONNX model, whose values are in the model or in a file beside it. */
#ifndef FORMAT_ONNX_WEIGHT_H
#define FORMAT_ONNX_WEIGHT_H

#include "format/format.h"
#include "onnx_model.pb-c.h"

typedef struct onnx_weight {
    span location; /* of its external data, or empty; first, for name_index */
    span name;
    span bytes; /* its TensorProto */
    const Onnx__Model__TensorHead *head;
    struct onnx_weight *owner; /* the one of all with this location that keeps the file */
    const source *file;
} onnx_weight;

/* Of proto/onnx_model.proto. */
extern const struct dialect onnx_model_dialect;

/* Adds one to `weights` and touches none of its values. A `name` of NULL leaves it its own. */
bool onnx_weight_note(context *cx, vector *weights, span bytes, const span *name);

/* Lists all that were noted. */
bool onnx_weights_list(const reading *r, vector weights);

#endif
