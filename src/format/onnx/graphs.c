#include "format/onnx/graphs.h"

#include "format/function_names.h"
#include "format/onnx/sparse.h"

typedef Onnx__Model__AttributeProto attribute_proto;
typedef Onnx__Model__GraphProto graph_proto;
typedef Onnx__Model__NodeProto node_proto;

typedef struct walk {
    context *cx;
    document *doc;
    function_names names;
    vector weights;   /* pointers to all, for the files that they share */
    few_names unread; /* nodes and functions */
    bool names_yield; /* all do that come after the main graph's dense initializers */
} walk;

static const onnx_weight *new_weight(walk *w, ProtobufCBinaryData proto) {
    onnx_weight *weight = onnx_weight_new(w->cx, proto);
    return weight && vector_add(w->cx, &w->weights, &weight, sizeof(onnx_weight *)) ? weight : NULL;
}

static void add_tensor(walk *w, tensor listed) {
    listed.name = function_names_qualify(w->cx, &w->names, listed.name, listed.at);
    listed.is_named = true;
    listed.name_yields = w->names_yield;
    document_add(w->cx, w->doc, &listed);
}

/* In these two, a `name` of NULL leaves the tensor its own. */
static void add_dense(walk *w, ProtobufCBinaryData proto, const span *name) {
    const onnx_weight *weight = new_weight(w, proto);
    if (weight) {
        add_tensor(w, (tensor){name ? *name : weight->name, .at = proto.data,
                               .load = onnx_weight_load, .reader_data = weight});
    }
}

static void add_sparse(walk *w, const Onnx__Model__SparseTensorProto *proto, const span *name) {
    onnx_sparse *sparse = allocate(w->cx, 1, sizeof *sparse);
    const onnx_weight *values = sparse ? new_weight(w, proto->values) : NULL;
    if (values) {
        *sparse = (onnx_sparse){values, proto->indices.len ? new_weight(w, proto->indices) : NULL,
                                (shape){proto->dims, proto->n_dims}};
        add_tensor(w, (tensor){name ? *name : values->name, .at = proto->values.data,
                               .load = onnx_sparse_load, .reader_data = sparse});
    }
}

/* The attributes that give a Constant plain numbers or strings. */
typedef struct plain_form {
    const char *attribute;
    int32_t dtype;
    const char *list; /* the field that holds its values; NULL for a scalar */
} plain_form;

static const plain_form *plain_form_of(const attribute_proto *attribute) {
    static const plain_form forms[] = {
        {"value_float", DTYPE_FLOAT32, NULL}, {"value_floats", DTYPE_FLOAT32, "floats"},
        {"value_int", DTYPE_INT64, NULL},     {"value_ints", DTYPE_INT64, "ints"},
        {"value_string", DTYPE_STRING, NULL}, {"value_strings", DTYPE_STRING, "strings"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (span_is(string_view(attribute->name), forms[i].attribute)) {
            return &forms[i];
        }
    }
    return NULL;
}

static bool load_plain(context *cx, tensor *t, const tensor_hints *hints) {
    (void)hints;
    const attribute_proto *attribute = t->reader_data;
    const plain_form *form = plain_form_of(attribute);
    const field *list = form->list ? field_named(&attribute->base, form->list) : NULL;
    tensor_set_dtype(t, form->dtype);
    t->stored = list ? field_count(&attribute->base, list) : 1;
    t->data = list                           ? field_items(&attribute->base, list)
              : form->dtype == DTYPE_FLOAT32 ? (const void *)&attribute->f
              : form->dtype == DTYPE_INT64   ? (const void *)&attribute->i
                                             : (const void *)&attribute->s;
    return tensor_set_dims(cx, t, &(int64_t){(int64_t)t->stored}, list ? 1 : 0, t->at);
}

static void add_unread(walk *w, span name) {
    name = function_names_qualify(w->cx, &w->names, name, NULL);
    few_add(&w->unread, name);
    document_add_unread(w->cx, w->doc, name, "its numbers are in attributes, which are not read");
}

static span name_of(const node_proto *node) {
    return string_view(node->n_output ? node->output[0] : NULL);
}

static void add_constant(walk *w, const node_proto *node) {
    span name = name_of(node);
    for (size_t i = 0; i < node->n_attribute; i++) {
        const attribute_proto *attribute = node->attribute[i];
        if (string_view(attribute->ref_attr_name).size) { /* the function's caller has the value */
            continue;
        }
        if (attribute->t.len) {
            add_dense(w, attribute->t, &name);
        } else if (attribute->sparse_tensor) {
            add_sparse(w, attribute->sparse_tensor, &name);
        } else if (plain_form_of(attribute)) {
            add_tensor(w, (tensor){name, .load = load_plain, .reader_data = attribute});
        }
    }
}

static bool has_tensors_or_floats(attribute_proto *const *attributes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const attribute_proto *a = attributes[i];
        if (a->t.len || a->n_tensors || a->sparse_tensor || a->n_sparse_tensors || a->n_floats) {
            return true;
        }
    }
    return false;
}

/* The attributes of ONNX's own operators are settings, such as a stride, with one exception. Those
 * of scikit-learn's trees, linear models and encoders are all that they have learned. */
static bool has_weights_in_attributes(const node_proto *node) {
    span domain = string_view(node->domain);
    if (domain.size == 0 || span_is(domain, "ai.onnx")) {
        return span_is(string_view(node->op_type), "TfIdfVectorizer");
    }
    for (size_t i = 0; span_is(domain, "ai.onnx.ml") && i < node->n_attribute; i++) {
        if (node->attribute[i]->n_ints || node->attribute[i]->n_strings) {
            return true;
        }
    }
    return has_tensors_or_floats(node->attribute, node->n_attribute);
}

static void add_graph(walk *w, const graph_proto *graph);

/* The limit on the depth of messages bounds this recursion. */
static void add_subgraphs(walk *w, attribute_proto *const *attributes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_graph(w, attributes[i]->g);
        for (size_t k = 0; k < attributes[i]->n_graphs; k++) {
            add_graph(w, attributes[i]->graphs[k]);
        }
    }
}

static void add_nodes(walk *w, node_proto *const *nodes, size_t count) {
    for (size_t i = 0; i < count && !failed(w->cx); i++) {
        if (span_is(string_view(nodes[i]->op_type), "Constant")) {
            add_constant(w, nodes[i]);
        } else if (has_weights_in_attributes(nodes[i])) {
            add_unread(w, name_of(nodes[i]));
        }
    }
    for (size_t i = 0; i < count && !failed(w->cx); i++) {
        add_subgraphs(w, nodes[i]->attribute, nodes[i]->n_attribute);
    }
}

static void add_graph(walk *w, const graph_proto *graph) {
    if (!graph) {
        return;
    }
    for (size_t i = 0; i < graph->n_initializer && !failed(w->cx); i++) {
        add_dense(w, graph->initializer[i], NULL);
    }
    w->names_yield = true;
    for (size_t i = 0; i < graph->n_sparse_initializer && !failed(w->cx); i++) {
        add_sparse(w, graph->sparse_initializer[i], NULL);
    }
    add_nodes(w, graph->node, graph->n_node);
}

static void add_function(walk *w, const Onnx__Model__FunctionProto *function) {
    span name = string_view(function->name);
    if (has_tensors_or_floats(function->attribute_proto, function->n_attribute_proto)) {
        add_unread(w, name);
    }
    w->names.function = &name;
    add_nodes(w, function->node, function->n_node);
    add_subgraphs(w, function->attribute_proto, function->n_attribute_proto);
    w->names.function = NULL;
}

bool onnx_list_tensors(const reading *r, const Onnx__Model__ModelProto *model) {
    walk w = {r->cx, r->doc, .names = function_names_start(r->input)};
    add_graph(&w, model->graph);
    for (size_t i = 0; i < model->n_functions && !failed(r->cx); i++) {
        add_function(&w, model->functions[i]);
    }
    for (size_t i = 0; i < model->n_training_info && !failed(r->cx); i++) {
        add_graph(&w, model->training_info[i]->initialization);
        add_graph(&w, model->training_info[i]->algorithm);
    }
    if (w.unread.count) {
        add_warning(r->cx, TENCONV_DROPPED_DETAILS,
                    "numbers in the attributes of operators, such as a tree's thresholds, are not "
                    "read: %s",
                    few_phrase(&w.unread).text);
    }
    return !failed(r->cx) && onnx_weights_share_files(r->cx, w.weights);
}
