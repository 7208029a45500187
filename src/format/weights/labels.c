#include "format/weights/labels.h"

#include "base/attempt.h"
#include "base/utf8.h"
#include "format/outline.h"

#define GRAPH_KEY "_CHECKPOINTABLE_OBJECT_GRAPH"

/* The fields of the graph, of each node, and of each attribute. */
enum { GRAPH_NODES = 1, NODE_ATTRIBUTES = 2, ATTRIBUTE_FULL_NAME = 2, ATTRIBUTE_KEY = 3 };

static span load_graph(context *cx, bundle *all, const leveldb_row *row) {
    tensor graph = {0};
    const bundle_entry *entry = bundle_describe(cx, row, &graph);
    bool is_text = entry && graph.dtype->kind == KIND_STRING && graph.count == 1;
    return is_text && bundle_take(cx, all, entry, &graph) ? tensor_string(&graph, 0) : span_of("");
}

static span read_graph(context *cx, bundle *all) {
    const leveldb_row *row = leveldb_find(&all->entries, span_of(GRAPH_KEY));
    if (!row) {
        return span_of("");
    }
    attempt before;
    attempt_start(cx, &before);
    source_focus(cx, all->index);
    span graph = load_graph(cx, all, row);
    forgive(cx);
    attempt_keep(&before);
    return graph;
}

static bool next_message(span *rest, uint32_t id, span *found) {
    for (wire_field f; wire_next(rest, &f) == WIRE_OK;) {
        if (f.id == id && f.type == WIRE_BYTES) {
            *found = f.bytes;
            return true;
        }
    }
    return false;
}

static void note_attribute(bundle *all, span attribute) {
    span name = wire_last_bytes(attribute, ATTRIBUTE_FULL_NAME);
    span key = wire_last_bytes(attribute, ATTRIBUTE_KEY);
    const leveldb_row *row = key.size ? leveldb_find(&all->entries, key) : NULL;
    if (row && name.size && utf8_is_valid(name)) {
        all->labels[row - all->entries.rows] = name;
    }
}

static void read_labels(bundle *all) {
    context *cx = all->index->owner; /* later tensors have labels too */
    all->labels = allocate_zeroed(cx, all->entries.count, sizeof *all->labels);
    if (!all->labels) {
        return;
    }
    span graph = read_graph(cx, all);
    for (span node; may_go_on(cx) && next_message(&graph, GRAPH_NODES, &node);) {
        for (span attribute; next_message(&node, NODE_ATTRIBUTES, &attribute);) {
            note_attribute(all, attribute);
        }
    }
}

span bundle_label(bundle *all, const leveldb_row *row) {
    if (!all->labels) {
        read_labels(all);
    }
    return all->labels ? all->labels[row - all->entries.rows] : span_of("");
}

/* Keras 3 exports its variables once more as `_all_variables`, in the order of a Python set. */
label_role bundle_label_role(span key) {
    return span_is(key, GRAPH_KEY)               ? LABEL_SOURCE
           : span_starts(key, "_all_variables/") ? LABEL_IDENTIFIES
                                                 : LABEL_DESCRIBES;
}
