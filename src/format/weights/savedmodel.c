/* savedmodel: the folder, with its signatures and its variables. */
#include "format/tensorflow/graph_signatures.h"
#include "format/weights/checkpoint.h"
#include "format/weights/data_file.h"
#include "source/sibling.h"

extern const format format_savedmodel_pb, format_savedmodel_pbtxt;

/* One in a sub-folder is an export beside something else. */
static const folder_file *find_at_top(const folder *all, const char *name) {
    const folder_file *file = folder_find(all, span_of(name));
    return file && span_is(file->path, name) ? file : NULL;
}

static bool in_folder(const folder *all, const folder_file **main) {
    *main = find_at_top(all, "saved_model.pb");
    *main = *main ? *main : find_at_top(all, "saved_model.pbtxt");
    return *main != NULL;
}

static bool read_savedmodel(const reading *r) {
    context *cx = r->cx;
    bool is_text = path_ends(r->source->path, ".pbtxt");
    reading graph = *r;
    graph.format = is_text ? &format_savedmodel_pbtxt : &format_savedmodel_pb;
    graph.source = is_text ? source_as_text(cx, r->source) : r->source;
    if (!graph.source || !data_file_check_fetched(cx, r->source)) {
        return false;
    }
    graph.input = graph.source->bytes;
    const source *index =
        r->options->plain[OPTION_SAMPLE]
            ? NULL
            : sibling_find(cx, r->source, span_of("variables/variables.index"), NULL);
    if (failed(cx)) {
        return false;
    }
    source_focus(cx, graph.source);
    return index ? savedmodel_read_signatures(&graph) && checkpoint_list(cx, index, r->doc)
                 : graph.format->list(&graph);
}

const format format_savedmodel = {
    .info = {.name = "savedmodel",
             .media_type = MEDIA_BYTES,
             .summary = "A SavedModel's folder: its variables and signatures",
             .many = true,
             .binary = true,
             READ_ONLY},
    .in_folder = in_folder,
    .list = read_savedmodel,
};
