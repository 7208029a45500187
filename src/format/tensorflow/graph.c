/* graph and savedmodel: the value of every Const node. */
#include "format/root.h"
#include "graph.pb-c.h"
#include "values/proto.h"

typedef Tensorflow__Graph__NodeDef node_def;

static tensor_proto *value_of(const node_def *node) {
    tensor_proto *value = NULL;
    for (size_t i = 0; i < node->n_attr; i++) { /* of two with one key, protobuf keeps the last */
        if (span_is(string_view(node->attr[i]->key), "value")) {
            value = node->attr[i]->value ? node->attr[i]->value->tensor : NULL;
        }
    }
    return value;
}

static span qualified_name(context *cx, const span *function, span name) {
    uint8_t *joined = function ? allocate(cx, function->size + 1 + name.size, 1) : NULL;
    if (!joined) {
        return name;
    }
    return span_between(joined,
                        put_span(put_span(put_span(joined, *function), span_of("/")), name));
}

static void add_nodes(const reading *r, node_def *const *nodes, size_t count,
                      const span *function) {
    for (size_t i = 0; i < count && !failed(r->cx); i++) {
        const message *node = &nodes[i]->base;
        span op = string_view(nodes[i]->op);
        span name = string_view(nodes[i]->name);
        if (span_is(op, "VarHandleOp") || span_is(op, "VariableV2") || span_is(op, "Variable")) {
            add_warning(
                r->cx, TENCONV_VARIABLES_NOT_READ,
                "the graph has variables, such as %s, whose values are in a checkpoint: freeze the "
                "graph to make them constants",
                quote(name).text);
        } else if (span_is(op, "Const")) {
            document_add(r->cx, r->doc,
                         &(tensor){.name = qualified_name(r->cx, function, name),
                                   .is_named = true,
                                   .at = *field_place(node, node->descriptor->fields),
                                   .load = tensor_load_proto,
                                   .proto = value_of(nodes[i])});
        }
    }
}

bool read_graph(const reading *r) {
    const void *root = root_read(r);
    const Tensorflow__Graph__GraphDef *graph = root;
    if (root && r->format->root == &tensorflow__graph__saved_model__descriptor) {
        const Tensorflow__Graph__SavedModel *model = root;
        graph = model->n_meta_graphs ? model->meta_graphs[0]->graph_def : NULL;
    }
    r->doc->is_set = true;
    if (graph) {
        add_nodes(r, graph->node, graph->n_node, NULL);
    }
    for (size_t i = 0; graph && graph->library && i < graph->library->n_function; i++) {
        const Tensorflow__Graph__FunctionDef *function = graph->library->function[i];
        span name = string_view(function->signature ? function->signature->name : NULL);
        add_nodes(r, function->node_def, function->n_node_def, &name);
    }
    return !failed(r->cx);
}
