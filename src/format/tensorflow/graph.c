/* graph and savedmodel: the value of every Const node. */
#include "format/evidence.h"
#include "format/root.h"
#include "format/tensorflow/graph_dialect.h"
#include "format/tensorflow/graph_signatures.h"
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

typedef struct walk {
    const reading *r;
    uint64_t name_room; /* for the functions' names, which each of their constants repeats */
    few_names variables;
} walk;

/* Real graphs stay far below: a node is not much shorter than a function's name. */
enum { NAME_BYTES_PER_INPUT_BYTE = 16, NAME_BYTES_FREE = 1024 * 1024 };

static span qualified_name(walk *w, const span *function, span name, const uint8_t *at) {
    context *cx = w->r->cx;
    if (!function) {
        return name;
    }
    if (function->size > w->name_room) {
        report(cx, TENCONV_TOO_LARGE, at,
               "each constant of the function %s repeats its name of %zu bytes, so that the names "
               "come to over %d times the input, which is a fixed limit: shorten that name",
               quote(*function).text, function->size, NAME_BYTES_PER_INPUT_BYTE);
        return name;
    }
    w->name_room -= function->size;
    uint8_t *joined = allocate(cx, function->size + 1 + name.size, 1);
    if (!joined) {
        return name;
    }
    return span_between(joined,
                        put_span(put_span(put_span(joined, *function), span_of("/")), name));
}

static void add_nodes(walk *w, node_def *const *nodes, size_t count, const span *function) {
    const reading *r = w->r;
    for (size_t i = 0; i < count && !failed(r->cx); i++) {
        const message *node = &nodes[i]->base;
        span op = string_view(nodes[i]->op);
        span name = string_view(nodes[i]->name);
        if (span_is(op, "VarHandleOp") || span_is(op, "VariableV2") || span_is(op, "Variable")) {
            few_add(&w->variables, name);
        } else if (span_is(op, "Const")) {
            const uint8_t *at = *field_place(node, node->descriptor->fields);
            document_add(r->cx, r->doc,
                         &(tensor){.name = qualified_name(w, function, name, at),
                                   .is_named = true,
                                   .at = at,
                                   .load = tensor_load_proto,
                                   .proto = value_of(nodes[i])});
        }
    }
}

static bool read_graph(const reading *r) {
    bool is_model = r->format->root == &tensorflow__graph__saved_model__descriptor;
    if (is_model && r->options->plain[OPTION_SAMPLE]) {
        return savedmodel_read_signatures(r);
    }
    const void *root = root_read(r);
    const Tensorflow__Graph__GraphDef *graph = root;
    if (root && is_model) {
        const Tensorflow__Graph__SavedModel *model = root;
        graph = model->n_meta_graphs ? model->meta_graphs[0]->graph_def : NULL;
        savedmodel_add_signatures(r, &model->base);
    }
    r->doc->is_set = true;
    walk w = {r, .name_room = NAME_BYTES_FREE + NAME_BYTES_PER_INPUT_BYTE * r->input.size};
    if (graph) {
        add_nodes(&w, graph->node, graph->n_node, NULL);
    }
    for (size_t i = 0; graph && graph->library && i < graph->library->n_function; i++) {
        const Tensorflow__Graph__FunctionDef *function = graph->library->function[i];
        span name = string_view(function->signature ? function->signature->name : NULL);
        add_nodes(&w, function->node_def, function->n_node_def, &name);
    }
    if (w.variables.count) {
        add_warning(r->cx, TENCONV_VARIABLES_NOT_READ,
                    "the graph has variables, whose values are in a checkpoint (%s): %s",
                    few_phrase(&w.variables).text,
                    is_model ? "give the model's whole folder, with variables/variables.index"
                             : "freeze the graph to make them constants");
    }
    return !failed(r->cx);
}

static bool is_node(span bytes) {
    span op = wire_last_bytes(bytes, 2);
    for (size_t i = 0; i < op.size; i++) {
        uint8_t byte = op.data[i];
        if (!is_letter(byte) && byte != '_' &&
            (i == 0 || !(is_digit(byte) || byte == '>' || byte == '.' || byte == '-'))) {
            return false;
        }
    }
    return op.size != 0;
}

static claim probe_graph(const format *self, evidence *seen) {
    (void)self;
    return sure_if(outline_any(evidence_outline(seen), 1, is_node));
}

static bool is_meta_graph(span bytes) {
    outline fields;
    outline_message(bytes, &fields);
    return outline_has(&fields, 1, WIRE_BYTES) && outline_has(&fields, 2, WIRE_BYTES);
}

static claim probe_saved_model(const format *self, evidence *seen) {
    (void)self;
    const outline *fields = evidence_outline(seen);
    return sure_if(outline_has(fields, 1, WIRE_VARINT) && outline_any(fields, 2, is_meta_graph));
}

const format format_graph_pb = {
    .info = {.name = "graph.pb",
             .media_type = MEDIA_PROTOBUF,
             .summary = "A GraphDef's constants, binary",
             .many = true,
             .binary = true,
             READ_ONLY},
    .syntax = SYNTAX_WIRE,
    .probe = probe_graph,
    .list = read_graph,
    .root = &tensorflow__graph__graph_def__descriptor,
    .dialect = &graph_dialect,
    .has_protos = true,
};

const format format_graph_pbtxt = {
    .info = {.name = "graph.pbtxt",
             .media_type = MEDIA_TEXT,
             .summary = "A GraphDef's constants, text format",
             .many = true,
             READ_ONLY},
    .syntax = SYNTAX_PBTXT,
    .probe = probe_by_keys,
    KEYS("node", "library", "versions"),
    .list = read_graph,
    .root = &tensorflow__graph__graph_def__descriptor,
    .dialect = &graph_dialect,
    .has_protos = true,
};

const format format_savedmodel_pb = {
    .info = {.name = "savedmodel.pb",
             .media_type = MEDIA_PROTOBUF,
             .summary = "A SavedModel's constants, binary",
             .many = true,
             .binary = true,
             READ_ONLY},
    .syntax = SYNTAX_WIRE,
    .probe = probe_saved_model,
    .list = read_graph,
    .root = &tensorflow__graph__saved_model__descriptor,
    .dialect = &graph_dialect,
    .has_protos = true,
};

const format format_savedmodel_pbtxt = {
    .info = {.name = "savedmodel.pbtxt",
             .media_type = MEDIA_TEXT,
             .summary = "A SavedModel's constants, text format",
             .many = true,
             READ_ONLY},
    .syntax = SYNTAX_PBTXT,
    .probe = probe_by_keys,
    KEYS("meta_graphs", "saved_model_schema_version"),
    .list = read_graph,
    .root = &tensorflow__graph__saved_model__descriptor,
    .dialect = &graph_dialect,
    .has_protos = true,
};
