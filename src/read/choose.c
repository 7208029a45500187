#include "read/choose.h"

#include "base/remedy.h"
#include "read/part.h"
#include "read/recognise.h"

#define WEIGHTS ".safetensors"
#define TORCH_WEIGHTS "pytorch_model.bin"

extern const format format_safetensors, format_safetensors_index, format_torch;

static bool is_at_top(span path) {
    return path_parent(path).size == 0;
}

static bool holds_arrays(span path) {
    return path_ends(path, ".npy") || path_ends(path, ".npz");
}

/* A model's directory may hold anything beside the model. Files that are sent one by one were each
 * chosen, and an npz, which has no main file, is only its arrays. */
bool would_pass_over_files(const folder *all, const folder_file *main) {
    bool has_shards = main && path_ends(main->path, WEIGHTS ".index.json");
    bool is_found = false;
    for (size_t i = 0; !is_found && i < folder_count(all); i++) {
        span path = folder_at(all, i)->path;
        is_found = !main ? !path_ends(path, ".npy")
                         : !all->has_directories &&
                               (holds_arrays(path) || (path_ends(path, WEIGHTS) && !has_shards));
    }
    return is_found;
}

/* Paths for an error: the first few, and how many there are. */
typedef struct path_list {
    phrase shown;
    size_t shown_count, count;
} path_list;

static void list_path(path_list *list, span path) {
    list->count++;
    if (strlen(list->shown.text) < sizeof list->shown.text * 2 / 3) {
        phrase_list(&list->shown, quote(path).text);
        list->shown_count++;
    }
}

static bool refuse_several(context *cx, const folder *all, path_list *list, const char *what) {
    if (list->count > list->shown_count) {
        phrase_add(&list->shown, " and %zu more", list->count - list->shown_count);
    }
    source_focus(cx, all->whole);
    return reject(cx, TENCONV_AMBIGUOUS_TENSOR, NULL, "the %s holds %zu %s: give one of %s",
                  all->is_archive ? "archive" : "folder", list->count, what, list->shown.text);
}

/* `ending` marks the files of weights, and `what` is what to call several. */
static bool check_one_model(context *cx, const folder *all, const char *ending, const char *what) {
    path_list models = {0};
    path_list weights = {0};
    bool has_deeper_weights = false;
    for (size_t i = 0; i < folder_count(all); i++) {
        const folder_file *file = folder_at(all, i);
        span leaf = path_leaf(file->path);
        if (!is_at_top(file->path) &&
            (span_is(leaf, "saved_model.pb") || span_is(leaf, "saved_model.pbtxt"))) {
            list_path(&models, (span){path_parent(file->name).size - 1, file->name.data});
        } else if (path_ends(leaf, ending)) {
            list_path(&weights, file->name);
            has_deeper_weights |= !is_at_top(file->path);
        }
    }
    if (models.count > 1) {
        return refuse_several(cx, all, &models, "SavedModels");
    }
    if (weights.count < 2 || !has_deeper_weights) {
        return true;
    }
    refuse_several(cx, all, &weights, what);
    if (weights.count == folder_count(all)) {
        fault_add(cx, ", or pass " ADVISED("merge=true") " to make one set of all");
        remedy_set(cx, "merge", "true");
    }
    return false;
}

/* Whether it is in some format, or is too broken to tell. */
static bool is_document(context *cx, folder *all, const folder_file *file) {
    finding found;
    bool is_known = recognise(cx, folder_open(cx, all, file), (sought){.may_be_text = true}, &found)
                        ? found.format || found.archive
                        : !found.is_head_refused || cx->job->error.code == TENCONV_MALFORMED;
    forgive(cx);
    return is_known;
}

/* Beside a configuration, most files are the model's own, though its vocabulary and the log of its
 * training look like tensors and tables. */
static bool is_data_beside_configuration(const folder *all, span path) {
    if (all->has_directories) {
        return is_at_top(path) && holds_arrays(path);
    }
    return ends_as_format(path) && !path_ends(path, ".json") && !path_ends(path, ".bin") &&
           !path_ends(path, ".onnx");
}

static bool is_data(context *cx, folder *all, const folder_file *file) {
    span path = file->path;
    if (!all->has_directories && !path_ends(path, ".json")) {
        return !path_ends(path, ".md");
    }
    bool is_named_as_data =
        ends_as_format(path) || path_ends(path, ".gz") || path_ends(path, ".txt");
    return is_named_as_data && !path_ends(path, ".bin") && !path_ends(path, ".bin.index.json") &&
           is_document(cx, all, file);
}

/* What Hugging Face's Trainer keeps beside the weights, to go on from there. */
static bool is_training_state(span path) {
    static const char *const names[] = {"optimizer.pt", "scheduler.pt", "scaler.pt",
                                        "training_args.bin"};
    span leaf = path_leaf(path);
    bool is_found = span_starts(leaf, "rng_state") && path_ends(leaf, ".pth");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        is_found |= span_is(leaf, names[i]);
    }
    return is_found;
}

/* The shards of an index, or the safetensors beside PyTorch's weights where `from` chose those. */
static bool is_of_same_model(span path, const folder_file *weights, const format *from) {
    bool may_be_shard =
        path_ends(path, ".bin") || path_ends(path, ".pt") || path_ends(path, ".pth");
    return (may_be_shard && path_ends(weights->path, ".index.json")) ||
           (from == &format_torch && path_ends(path, WEIGHTS));
}

static bool has_other_data(context *cx, folder *all, const folder_file *weights,
                           const format *from) {
    bool has_configuration = false;
    for (size_t i = 0; i < folder_count(all); i++) {
        has_configuration |= path_ends(folder_at(all, i)->path, "config.json");
    }
    bool is_found = false;
    for (size_t i = 0; !is_found && i < folder_count(all); i++) {
        const folder_file *file = folder_at(all, i);
        is_found = file != weights && !is_training_state(file->path) &&
                   !is_of_same_model(file->path, weights, from) &&
                   (has_configuration ? is_data_beside_configuration(all, file->path)
                                      : is_data(cx, all, file));
    }
    return is_found;
}

/* The file of that name, or else the only one whose name ends so. */
static const folder_file *find_named(const folder *all, const char *name) {
    const folder_file *exact = folder_find(all, span_of(name));
    return exact ? exact : folder_find_ending(all, name);
}

static const folder_file *find_torch_weights(const folder *all, const format *from) {
    static const char *const indexes[] = {TORCH_WEIGHTS ".index.json", ".bin.index.json",
                                          ".pt.index.json", ".pth.index.json"};
    const folder_file *found = NULL;
    bool takes_index = !from || from == &format_safetensors_index;
    for (size_t i = 0; takes_index && !found && i < COUNT_OF(indexes); i++) {
        found = find_named(all, indexes[i]);
    }
    return found || (from && from != &format_torch) ? found : find_named(all, TORCH_WEIGHTS);
}

bool choose_weights(context *cx, folder *all, const format *from, const folder_file **weights) {
    *weights = NULL;
    if (!check_one_model(cx, all, WEIGHTS, "safetensors files, and no index of them")) {
        return false;
    }
    const folder_file *only =
        !from || from == &format_safetensors ? folder_find_ending(all, WEIGHTS) : NULL;
    if (!only && !check_one_model(cx, all, TORCH_WEIGHTS, "PyTorch models")) {
        return false;
    }
    only = only ? only : find_torch_weights(all, from);
    *weights = only && !has_other_data(cx, all, only, from) ? only : NULL;
    return !failed(cx);
}
