#include "read/open.h"

#include "base/remedy.h"
#include "format/file_roles.h"
#include "format/known_files.h"
#include "format/undetected.h"
#include "read/choose.h"
#include "read/decode.h"
#include "read/merge.h"
#include "read/part.h"
#include "read/path.h"
#include "read/shards.h"
#include "read/unwrap.h"

static bool open_folder(opened *o, folder *all);

static bool merges_files(const opened *o) {
    return option_is_true(o->options, OPTION_MERGE) || opened_combines(o) != COMBINE_NONE;
}

static bool open_file(opened *o, const source *file) {
    context *cx = o->cx;
    if (!file || is_directory(file)) {
        return file && open_folder(o, folder_of_directory(cx, file));
    }
    const format *from = named_format(o);
    finding found;
    if (!unwrap_file(o, file, &found)) {
        return false;
    }
    if (found.archive) {
        return open_folder(o, found.archive);
    }
    source_focus(cx, found.bytes);
    if (found.bytes->bytes.size == 0 && !(from && from->may_be_empty)) {
        report(cx, TENCONV_MALFORMED, NULL, "the input is empty%s",
               file->bytes.size ? " once it is unwrapped" : "");
        fault_has_cause(cx, file->bytes.size ? TENCONV_CAUSE_OTHER : TENCONV_CAUSE_EMPTY);
        return false;
    }
    if (!path_take(o, from, &found)) {
        return false;
    }
    o->bytes = found.bytes;
    o->reading = (reading){cx, found.format, &o->request, .is_detected = !from, .doc = &o->doc};
    const option_value *decode = part_option(o, OPTION_DECODE);
    return found.format ? reading_take_file(&o->reading, &found)
                        : refuse_undetected(&found.seen, decode && decoder_chosen(decode->choice));
}

/* Opens a file of a folder as a document of its own. */
static bool open_member(opened *o, folder *all, const folder_file *file) {
    return open_file(o, open_member_bytes(o, all, file));
}

static bool open_parts(opened *o, folder *all) {
    if (!merge_start(o, all)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < folder_count(all); i++) {
        opened *part = memmove(&o->parts[kept], &o->parts[i], sizeof *part);
        if (open_member(part, all, folder_at(all, i))) {
            kept++;
        } else if (!part_is_left_out(part)) {
            return part_confine_remedies(part);
        }
    }
    o->part_count = kept;
    return true;
}

static bool open_one(opened *o, folder *all, const folder_file *file) {
    part_take_names(o, all, (size_t)(file - folder_at(all, 0)));
    return open_member(o, all, file);
}

static bool is_disowned(context *cx, folder *all, const format *kind, const folder_file *main) {
    FOCUS_SCOPE(cx);
    const source *file = kind->disowns ? folder_open(cx, all, main) : NULL;
    return file && kind->disowns(cx, file->bytes);
}

/* The weights of a model's folder that is merged with other inputs; else NULL. */
static const folder_file *model_among_inputs(const opened *o, folder *all) {
    const folder_file *weights = NULL;
    if (o->is_one_of_several && all->whole && opened_combines(o) == COMBINE_NONE) {
        FOCUS_SCOPE(o->cx);
        choose_weights(o->cx, all, named_format(o), &weights);
        forgive(o->cx); /* several models are all merged */
    }
    return weights;
}

/* A folder that no format reads as a whole. `partly` is one that would read some of its files. */
static bool open_files(opened *o, folder *all, const format *partly) {
    context *cx = o->cx;
    const format *from = named_format(o);
    if (!check_not_known_folder(cx, all)) {
        return false;
    }
    if (merges_files(o) && folder_count(all)) {
        const folder_file *weights = model_among_inputs(o, all);
        return weights ? open_one(o, all, weights) : !failed(cx) && open_parts(o, all);
    }
    const folder_file *main = folder_count(all) == 1 ? folder_at(all, 0) : NULL;
    if (!main && !choose_weights(cx, all, from, &main)) {
        return false;
    }
    if (main) {
        return open_one(o, all, main);
    }
    bool is_merge_given = o->options->plain[OPTION_MERGE] != NULL;
    if (!all->has_directories && !is_merge_given) {
        return open_parts(o, all);
    }
    return refuse_undetected_folder(
        cx, all, from, from ? recognise_folder(all, NULL, &main) : partly, is_merge_given);
}

/* Whether it is a directory or a plain zip, and not a file such as an npz or a .pt. */
static bool is_only_container(const folder *all, const format *kind) {
    return all->whole && (!all->is_archive || !kind || path_ends(all->whole->path, ".zip"));
}

/* A model's folder has none, and its format would pass over them. */
static bool folder_holds_arrays(const folder *all) {
    bool is_found = false;
    for (size_t i = 0; !is_found && i < folder_count(all); i++) {
        is_found = file_has_role(folder_at(all, i)->path, FILE_ARRAYS);
    }
    return is_found;
}

static bool open_folder(opened *o, folder *all) {
    if (!all) {
        return false;
    }
    bool merges_inputs = merges_files(o) && !all->whole;
    const format *from = named_format(o);
    const folder_file *main = NULL;
    const format *kind = merges_inputs ? NULL : recognise_folder(all, from, &main);
    if (opened_combines(o) == COMBINE_FILES && is_only_container(all, kind)) {
        /* Two folders of other names are to give the same names. */
        o->file_name = o->is_whole_input ? (span){0} : o->file_name;
        kind = folder_holds_arrays(all) ? NULL : kind;
    }
    if (!kind || (!from && is_disowned(o->cx, all, kind, main))) {
        return open_files(o, all, NULL);
    }
    if (!from && would_pass_over_files(all, main)) {
        return open_files(o, all, kind);
    }
    o->reading = (reading){o->cx, kind, &o->request, .doc = &o->doc};
    return !failed(o->cx) && reading_take_folder(&o->reading, all, main);
}

static bool open_inputs(opened *o, const tenconv_input *const *inputs, size_t count) {
    if (opened_combines(o) == COMBINE_ROWS) {
        return shards_open(o, folder_of_inputs(o->cx, inputs, count, o->is_in_inflated_body));
    }
    if (count > 1 || merges_files(o)) {
        return open_folder(o, folder_of_inputs(o->cx, inputs, count, o->is_in_inflated_body));
    }
    source *file = (source *)source_of_input(o->cx, inputs[0]);
    if (file) {
        file->is_inflated = o->is_in_inflated_body;
        part_take_input(o, inputs[0]);
    }
    return open_file(o, file);
}

static bool check_may_combine(const opened *o) {
    const option_value *merge = o->options->plain[OPTION_MERGE];
    if (!merge || option_is_true(o->options, OPTION_MERGE) || !opened_combines(o)) {
        return true;
    }
    report(o->cx, TENCONV_BAD_OPTION, NULL,
           "combine reads several files as one, which " MENTIONED(
               "merge=false") " forbids: leave one of the two out");
    remedy_remove(o->cx, merge->given);
    return false;
}

bool opened_detect(opened *o, const tenconv_input *const *inputs, size_t count) {
    return check_may_combine(o) && (open_inputs(o, inputs, count) || part_confine_remedies(o)) &&
           check_part_options(o) && opened_check_path(o);
}
