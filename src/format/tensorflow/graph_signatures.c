#include "format/tensorflow/graph_signatures.h"

#include "format/root.h"
#include "format/signature/signature_def.h"
#include "graph.pb-c.h"

static bool is_served(const message *graph) {
    const field *f = field_named(graph, "meta_info_def");
    const Tensorflow__Graph__MetaInfoDef *info =
        field_count(graph, f) ? (const void *)field_message(graph, f, 0) : NULL;
    for (size_t i = 0; info && i < info->n_tags; i++) {
        if (span_is((span){info->tags[i].len, info->tags[i].data}, "serve")) {
            return true;
        }
    }
    return false;
}

bool savedmodel_add_signatures(const reading *r, const message *model) {
    const field *graphs = field_named(model, "meta_graphs");
    size_t count = field_count(model, graphs);
    size_t chosen = 0;
    while (chosen < count && !is_served(field_message(model, graphs, chosen))) {
        chosen++;
    }
    return count == 0 ||
           signature_defs_add(r->cx, r->doc, field_message(model, graphs, chosen % count));
}

bool savedmodel_read_signatures(const reading *r) {
    const message *model = root_read_as(r, &tensorflow__graph__bare_saved_model__descriptor);
    r->doc->is_set = true;
    return model && savedmodel_add_signatures(r, model);
}
