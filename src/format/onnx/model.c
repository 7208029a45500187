/* onnx-model: the initializers and constants of a ModelProto, and its signature. */
#include "format/detect.h"
#include "format/dtypes.h"
#include "format/evidence.h"
#include "format/onnx/graphs.h"
#include "format/onnx/model_outline.h"
#include "format/onnx/weight.h"
#include "format/root.h"
#include "format/weights/data_file.h"

typedef Onnx__Model__GraphProto graph_proto;
typedef Onnx__Model__ValueInfoProto value_info;

extern const format format_onnx;

static bool read_port(context *cx, const value_info *info, port *read) {
    const Onnx__Model__TensorType *type = info->type ? info->type->tensor_type : NULL;
    *read = (port){.name = string_view(info->name),
                   .dtype = type ? format_dtype_numbered(&format_onnx, type->elem_type) : NULL,
                   .has_shape = type && type->shape};
    if (!type || !type->shape) {
        return true;
    }
    int64_t *dims = allocate(cx, type->shape->n_dim, sizeof *dims);
    for (size_t i = 0; dims && i < type->shape->n_dim; i++) {
        const Onnx__Model__Dimension *dim = type->shape->dim[i];
        dims[i] = dim->value_case && dim->dim_value >= 0 ? dim->dim_value : -1;
    }
    read->shape = (shape){dims, type->shape->n_dim};
    return dims != NULL;
}

/* `left_out` may be NULL. */
static const port *read_ports(context *cx, value_info *const *infos, size_t count,
                              const name_index *left_out, size_t *kept) {
    port *ports = allocate(cx, count, sizeof *ports);
    for (size_t i = 0; ports && i < count && !failed(cx); i++) {
        if (!left_out || name_index_find(left_out, string_view(infos[i]->name)) == SIZE_MAX) {
            read_port(cx, infos[i], &ports[(*kept)++]);
        }
    }
    return ports;
}

static span initializer_name(const graph_proto *graph, size_t index) {
    enum { FIELD_NAME = 8 };
    ProtobufCBinaryData proto =
        index < graph->n_initializer
            ? graph->initializer[index]
            : graph->sparse_initializer[index - graph->n_initializer]->values;
    return wire_last_bytes((span){proto.len, proto.data}, FIELD_NAME);
}

static bool add_signature(const reading *r, const graph_proto *graph) {
    context *cx = r->cx;
    size_t count = graph->n_initializer + graph->n_sparse_initializer;
    span *names = allocate(cx, count, sizeof *names);
    for (size_t i = 0; names && i < count; i++) {
        names[i] = initializer_name(graph, i);
    }
    name_index given;
    if (!names || !name_index_build(cx, &given, names, count, sizeof *names)) {
        return false;
    }
    signature only = {0};
    only.inputs = read_ports(cx, graph->input, graph->n_input, &given, &only.input_count);
    only.outputs = read_ports(cx, graph->output, graph->n_output, NULL, &only.output_count);
    return !failed(cx) && vector_add(cx, &r->doc->signatures, &only, sizeof only);
}

static bool read_model(const reading *r) {
    const Onnx__Model__ModelProto *model =
        data_file_check_fetched(r->cx, r->source) ? root_read(r) : NULL;
    if (!model || !model->graph) {
        return reject(r->cx, TENCONV_MALFORMED, NULL,
                      "this has no graph, so it is no ONNX model, or is cut short");
    }
    r->doc->is_set = true;
    return add_signature(r, model->graph) &&
           (r->request->wanted == LIST_SIGNATURES || onnx_list_tensors(r, model));
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(outline_is_onnx_model(evidence_outline(seen)));
}

static bool in_folder(const folder *all, const folder_file **main) {
    *main = folder_find_ending(all, ".onnx");
    return *main != NULL;
}

/* A lone tensor is saved as .onnx too. No other message counts against a model, since one that is
 * cut short passes for a TensorProto. */
static bool is_lone_tensor(context *cx, span main) {
    return detect_message(cx, main) == &format_onnx;
}

const format format_onnx_model = {
    .info = {.name = "onnx-model",
             .media_type = MEDIA_PROTOBUF,
             .extensions = {".onnx"},
             .summary = "An ONNX model's weights and signature",
             .many = true,
             .binary = true,
             READ_ONLY},
    .syntax = SYNTAX_WIRE,
    .probe = probe,
    .in_folder = in_folder,
    .disowns = is_lone_tensor,
    .list = read_model,
    KNOWN_FILES({"*.onnx", .role = FILE_OF_ANY_MODEL}),
    .root = &onnx__model__model_proto__descriptor,
    .dialect = &onnx_model_dialect,
};
