#include "format/tflite/ports.h"

#include "base/sort.h"
#include "format/tflite/quantized.h"

static bool describe(tflite_model *model, flat_table entry, span name, port *p) {
    flat_vector open = flat_items(entry, TENSOR_SHAPE_SIGNATURE, 4);
    flat_vector dims = open.count ? open : flat_items(entry, TENSOR_SHAPE, 4);
    quantization q = quantization_of(entry);
    bool has_rank = dims.count || !model->marks_ranks || flat_uint(entry, TENSOR_HAS_RANK, 1);
    *p = (port){name, tflite_dtype(entry), has_rank, .is_quantized = q.scales.count == 1};
    if (p->is_quantized) {
        p->scale = quantization_scale(&q, 0);
        p->zero_point = quantization_zero_point(&q, 0);
    }
    if (!tflite_spend(model, name.size + dims.count * 4) ||
        !tflite_shape(dims.in->cx, dims, &p->shape)) {
        return false;
    }
    for (size_t i = 0; i < p->shape.rank; i++) {
        if (p->shape.dims[i] < -1) {
            return reject(model->file.cx, TENCONV_MALFORMED, dims.at,
                          "%s has the shape %s, so the file is damaged: fetch or write it again",
                          quote(name).text, shape_phrase(p->shape).text);
        }
    }
    return true;
}

/* A copy of items that each begin with their name, in the order of those. */
static const void *sorted_by_name(context *cx, const void *items, size_t count, size_t size) {
    const size_t *order =
        failed(cx) ? NULL : sort_indices(cx, items, count, size, compare_spellings);
    uint8_t *sorted = order ? allocate(cx, count, size) : NULL;
    for (size_t i = 0; sorted && i < count; i++) {
        memcpy(sorted + i * size, (const uint8_t *)items + order[i] * size, size);
    }
    return sorted;
}

static flat_vector tensors_of(const tflite_model *model, uint64_t subgraph) {
    return flat_tables(flat_table_at(model->subgraphs, subgraph, "subgraph"), SUBGRAPH_TENSORS);
}

/* `names` are tables of a name and an index into `entries`. */
static const port *named_ports(tflite_model *model, flat_vector names, flat_vector entries) {
    context *cx = model->file.cx;
    port *ports = allocate(cx, names.count, sizeof *ports);
    for (size_t i = 0; i < names.count && !failed(cx); i++) {
        flat_table pair = flat_table_at(names, i, "port");
        describe(model, flat_table_at(entries, flat_uint(pair, PORT_TENSOR, 4), "tensor"),
                 tflite_text(pair, PORT_NAME), &ports[i]);
    }
    return sorted_by_name(cx, ports, names.count, sizeof *ports);
}

static signature read_signature(tflite_model *model, flat_table table) {
    flat_vector entries = tensors_of(model, flat_uint(table, SIGNATURE_SUBGRAPH, 4));
    flat_vector inputs = flat_tables(table, SIGNATURE_INPUTS);
    flat_vector outputs = flat_tables(table, SIGNATURE_OUTPUTS);
    signature found = {tflite_text(table, SIGNATURE_KEY), true, .input_count = inputs.count,
                       .output_count = outputs.count};
    tflite_spend(model, found.name.size);
    found.inputs = named_ports(model, inputs, entries);
    found.outputs = named_ports(model, outputs, entries);
    return found;
}

/* These keep their order, since a caller of the interpreter gives them by position. */
static const port *indexed_ports(tflite_model *model, flat_vector indexes, flat_vector entries) {
    context *cx = model->file.cx;
    port *ports = allocate(cx, indexes.count, sizeof *ports);
    for (size_t i = 0; i < indexes.count && !failed(cx); i++) {
        uint64_t index = load_uint(indexes.at + 4 * i, 4);
        flat_table entry = flat_table_at(entries, index, "tensor");
        describe(model, entry, tflite_name(entry, index), &ports[i]);
    }
    return ports;
}

static signature first_subgraph(tflite_model *model) {
    flat_table graph = flat_table_at(model->subgraphs, 0, "subgraph");
    flat_vector entries = flat_tables(graph, SUBGRAPH_TENSORS);
    flat_vector inputs = flat_items(graph, SUBGRAPH_INPUTS, 4);
    flat_vector outputs = flat_items(graph, SUBGRAPH_OUTPUTS, 4);
    signature found = {span_of(""), .input_count = inputs.count, .output_count = outputs.count};
    found.inputs = indexed_ports(model, inputs, entries);
    found.outputs = indexed_ports(model, outputs, entries);
    return found;
}

static bool any_has_rank(flat_vector entries) {
    bool is_found = false;
    for (size_t i = 0; !is_found && i < entries.count; i++) {
        is_found = flat_uint(flat_table_at(entries, i, "tensor"), TENSOR_HAS_RANK, 1);
    }
    return is_found;
}

bool tflite_list_signatures(tflite_model *model, document *doc) {
    context *cx = model->file.cx;
    model->marks_ranks = any_has_rank(tensors_of(model, 0));
    flat_vector tables = flat_tables(model->root, MODEL_SIGNATURES);
    if (tables.count == 0) {
        signature only = first_subgraph(model);
        return !failed(cx) && vector_add(cx, &doc->signatures, &only, sizeof only);
    }
    signature *found = allocate(cx, tables.count, sizeof *found);
    for (size_t i = 0; i < tables.count && !failed(cx); i++) {
        found[i] = read_signature(model, flat_table_at(tables, i, "signature"));
    }
    const signature *sorted = sorted_by_name(cx, found, tables.count, sizeof *found);
    return sorted && vector_add(cx, &doc->signatures, sorted, tables.count * sizeof *sorted);
}
