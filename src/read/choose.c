#include "read/choose.h"

#include "base/remedy.h"
#include "format/file_roles.h"
#include "read/part.h"
#include "read/recognise.h"

static bool is_at_top(span path) {
    return path_parent(path).size == 0;
}

/* A model's directory may hold anything beside the model. Files that are sent one by one were each
 * chosen, and an archive with no main file is only its arrays. */
bool would_pass_over_files(const folder *all, const folder_file *main) {
    bool has_shards = main && file_has_role(main->path, FILE_INDEX);
    bool is_found = false;
    for (size_t i = 0; !is_found && i < folder_count(all); i++) {
        span path = folder_at(all, i)->path;
        is_found =
            !main ? !file_has_role(path, FILE_ARRAY_MEMBER)
                  : !all->has_directories && (file_has_role(path, FILE_ARRAYS) ||
                                              (file_has_role(path, FILE_WEIGHTS) && !has_shards));
    }
    return is_found;
}

/* Paths for an error: the first few, and how many there are. */
typedef struct path_list {
    phrase shown;
    size_t shown_count, count;
    const char *what; /* to call them */
} path_list;

static void list_path(path_list *list, span path, const file_habit *habit) {
    list->what = habit->several;
    list->count++;
    if (strlen(list->shown.text) < sizeof list->shown.text * 2 / 3) {
        phrase_list(&list->shown, quote(path).text);
        list->shown_count++;
    }
}

static bool refuse_several(context *cx, const folder *all, path_list *list) {
    if (list->count > list->shown_count) {
        phrase_add(&list->shown, " and %zu more", list->count - list->shown_count);
    }
    source_focus(cx, all->whole);
    return reject(cx, TENCONV_AMBIGUOUS_TENSOR, NULL, "the %s holds %zu %s: give one of %s",
                  all->is_archive ? "archive" : "folder", list->count, list->what,
                  list->shown.text);
}

/* `role` is that of the files of weights. */
static bool check_one_model(context *cx, const folder *all, file_role role) {
    path_list models = {0};
    path_list weights = {0};
    bool has_deeper_weights = false;
    for (size_t i = 0; i < folder_count(all); i++) {
        const folder_file *file = folder_at(all, i);
        const file_habit *habit = NULL;
        if (!is_at_top(file->path) && (habit = file_habit_of(file->path, FILE_MODEL_ROOT))) {
            list_path(&models, (span){path_parent(file->name).size - 1, file->name.data}, habit);
        } else if ((habit = file_habit_of(file->path, role))) {
            list_path(&weights, file->name, habit);
            has_deeper_weights |= !is_at_top(file->path);
        }
    }
    if (models.count > 1) {
        return refuse_several(cx, all, &models);
    }
    if (weights.count < 2 || !has_deeper_weights) {
        return true;
    }
    refuse_several(cx, all, &weights);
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
        return is_at_top(path) && file_has_role(path, FILE_ARRAYS);
    }
    return ends_as_format(path) && !file_has_role(path, FILE_OF_ANY_MODEL);
}

static bool is_data(context *cx, folder *all, const folder_file *file) {
    span path = file->path;
    if (!all->has_directories && !path_ends(path, ".json")) {
        return !path_ends(path, ".md");
    }
    bool is_named_as_data =
        ends_as_format(path) || path_ends(path, ".gz") || path_ends(path, ".txt");
    return is_named_as_data && !path_ends(path, ".bin") && !file_has_role(path, FILE_OLDER_INDEX) &&
           is_document(cx, all, file);
}

/* The shards of an index, or the newer weights where `from` chose the older. */
static bool is_of_same_model(span path, const folder_file *weights, const format *from) {
    return (file_has_role(weights->path, FILE_OLDER_INDEX) &&
            file_has_role(path, FILE_OLDER_SHARD)) ||
           (from && file_has_role(weights->path, FILE_OLDER_WEIGHTS) &&
            file_has_role(path, FILE_WEIGHTS));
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
        is_found = file != weights && !file_has_role(file->path, FILE_TRAINING_STATE) &&
                   !is_of_same_model(file->path, weights, from) &&
                   (has_configuration ? is_data_beside_configuration(all, file->path)
                                      : is_data(cx, all, file));
    }
    return is_found;
}

bool choose_weights(context *cx, folder *all, const format *from, const folder_file **weights) {
    *weights = NULL;
    if (!check_one_model(cx, all, FILE_WEIGHTS)) {
        return false;
    }
    const folder_file *only = folder_find_role(all, FILE_WEIGHTS, from);
    if (!only && !check_one_model(cx, all, FILE_OLDER_WEIGHTS)) {
        return false;
    }
    only = only ? only : folder_find_role(all, FILE_OLDER_INDEX, from);
    only = only ? only : folder_find_role(all, FILE_OLDER_WEIGHTS, from);
    *weights = only && !has_other_data(cx, all, only, from) ? only : NULL;
    return !failed(cx);
}
