/* savedmodel: the folder, with its signatures, variables and constants. */
#include "format/root.h"
#include "format/tensorflow/constants.h"
#include "format/tensorflow/graph_signatures.h"
#include "format/weights/checkpoint.h"
#include "format/weights/data_file.h"
#include "source/sibling.h"

#define INDEX_PATH "variables/variables.index"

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

static const source *find_index(context *cx, const source *file) {
    FOCUS_SCOPE(cx);
    return sibling_find(cx, file, span_of(INDEX_PATH), NULL);
}

/* `file` is saved_model.pb as it lies in the folder. */
static bool list_tensors(const reading *graph, const source *file, const saved_model *model) {
    context *cx = graph->cx;
    const source *index = find_index(cx, file);
    if (failed(cx) || (index && !checkpoint_list(cx, index, graph->doc))) {
        return false;
    }

    few_names variables = {0};
    return savedmodel_list_constants(graph, model, index ? WEIGHT_CONSTANTS : ALL_CONSTANTS,
                                     &variables) &&
           (index || variables.count == 0 ||
            reject(cx, TENCONV_MISSING_FILE, NULL,
                   "the model has variables (%s), whose values need the file \"" INDEX_PATH
                   "\", which is not there: copy the model's whole folder",
                   few_phrase(&variables).text));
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
    SOURCE_SCOPE(cx, graph.source);
    if (r->request->wanted == LIST_SIGNATURES) {
        return savedmodel_read_signatures(&graph);
    }
    const saved_model *model = root_read(&graph);
    return model && savedmodel_add_signatures(&graph, &model->base) &&
           list_tensors(&graph, r->source, model);
}

const format format_savedmodel = {
    .info = {.name = "savedmodel",
             .media_type = MEDIA_BYTES,
             .summary = "A SavedModel's folder: its weights and signatures",
             .many = true,
             .binary = true,
             READ_ONLY},
    .in_folder = in_folder,
    .list = read_savedmodel,
    KNOWN_FILES({"saved_model.pb", FILE_MODEL_ROOT, "SavedModels"},
                {"saved_model.pbtxt", FILE_MODEL_ROOT, "SavedModels"}),
};
