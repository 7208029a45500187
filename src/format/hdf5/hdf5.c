/* hdf5: the datasets of an HDF5 file, as Keras and h5py write them, and of a .keras model. */
#include "base/sort.h"
#include "base/utf8.h"
#include "format/evidence.h"
#include "format/hdf5/dataset.h"
#include "format/hdf5/group.h"
#include "format/name_set.h"

#define KERAS_WEIGHTS "model.weights.h5"

enum { MOST_LEVELS = 100, PATH_BYTES_PER_BYTE = 16, SPARE_PATH_BYTES = 1000000 };

typedef struct walk {
    const reading *r;
    h5_file file;
    const folder_file *unchecked; /* the archive's member, if its checksum is left for `load` */
    uint64_t path_room;
    few_names external;
} walk;

typedef struct dataset {
    const walk *from;
    h5_object object;
} dataset;

static bool check_member(const walk *w) {
    FOCUS_SCOPE(w->r->cx);
    return !w->unchecked || folder_open(w->r->cx, w->r->folder, w->unchecked);
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const dataset *listed = t->reader_data;
    h5_file file = listed->from->file;
    file.cx = cx;
    return (hints->wanted != LOAD_ALL || check_member(listed->from)) &&
           h5_load_dataset(&file, &listed->object, hints->wanted, t);
}

static bool add_dataset(const walk *w, const h5_object *object, span path) {
    dataset *listed = allocate(w->r->cx, 1, sizeof *listed);
    if (!listed) {
        return false;
    }
    *listed = (dataset){w, *object};
    return document_add(w->r->cx, w->r->doc,
                        &(tensor){path, true, object->at, .load = load, .reader_data = listed});
}

static bool join_path(walk *w, span parent, span name, span *path) {
    context *cx = w->r->cx;
    if (!utf8_is_valid(name) || name.size == 0 || memchr(name.data, '/', name.size)) {
        return reject(cx, TENCONV_MALFORMED, name.data,
                      "the name %s is empty, has a slash or is not UTF-8: the HDF5 file is "
                      "damaged, or it needs another name",
                      quote(name).text);
    }
    uint64_t size = (uint64_t)parent.size + (parent.size != 0) + name.size;
    if (size > w->path_room) {
        return reject(cx, TENCONV_TOO_LARGE, name.data,
                      "the paths in the HDF5 file come to over %d times its size: give its groups "
                      "shorter names",
                      PATH_BYTES_PER_BYTE);
    }
    w->path_room -= size;
    uint8_t *text = allocate(cx, size, 1);
    if (text) {
        uint8_t *end = put_span(put_span(text, parent), span_of(parent.size ? "/" : ""));
        *path = span_between(text, put_span(end, name));
    }
    return text != NULL;
}

static bool list_object(walk *w, uint64_t address, span path, int level);

/* As h5py's visititems does, this passes over soft links, and objects that it has met before. */
static bool list_member(walk *w, const h5_link *link, span parent, int level) {
    span path = {0};
    if (link->kind == H5_LINK_EXTERNAL && join_path(w, parent, link->name, &path)) {
        few_add(&w->external, path);
        return document_add_unread(w->r->cx, w->r->doc, path, "it is a link to another file");
    }
    if (link->kind == H5_LINK_HARD && h5_is_first_visit(&w->file, link->address)) {
        return join_path(w, parent, link->name, &path) &&
               list_object(w, link->address, path, level);
    }
    return !failed(w->r->cx);
}

static bool list_group(walk *w, h5_object *group, span path, int level) {
    context *cx = w->r->cx;
    vector found = {0};
    if (!h5_read_links(&w->file, group, &found)) {
        return false;
    }
    const h5_link *links = VECTOR_ITEMS(found, h5_link);
    size_t count = VECTOR_COUNT(found, h5_link);
    const size_t *order = sort_indices(cx, links, count, sizeof *links, compare_by_name);
    for (size_t i = 0; i < count && !failed(cx); i++) {
        if (i && compare_by_name(&links[order[i - 1]], &links[order[i]]) == 0) {
            return reject(cx, TENCONV_MALFORMED, group->at,
                          "the HDF5 file is damaged: two members of a group have the same name. "
                          "Copy it or save it again");
        }
        list_member(w, &links[order[i]], path, level + 1);
    }
    return !failed(cx);
}

static bool list_object(walk *w, uint64_t address, span path, int level) {
    h5_object object;
    if (!h5_read_object(&w->file, address, &object)) {
        return false;
    }
    if (level > MOST_LEVELS) {
        return reject(w->r->cx, TENCONV_TOO_LARGE, object.at,
                      "the HDF5 file's groups are nested more than %d deep: flatten them",
                      MOST_LEVELS);
    }
    return object.layout.data && level ? add_dataset(w, &object, path)
                                       : list_group(w, &object, path, level);
}

/* Keras stores its weights without compression, so they can be listed without being read. */
static const source *open_weights(walk *w) {
    folder *all = w->r->folder;
    const folder_file *member = folder_find(all, span_of(KERAS_WEIGHTS));
    w->unchecked = all->is_archive && !member->inflated_size ? member : NULL;
    return w->unchecked ? folder_peek(w->r->cx, all, member, SIZE_MAX)
                        : folder_open(w->r->cx, all, member);
}

static bool read_hdf5(const reading *r) {
    FOCUS_SCOPE(r->cx);
    walk *w = allocate_zeroed(r->cx, 1, sizeof *w);
    if (!w) {
        return false;
    }
    w->r = r;
    const source *whole = r->folder ? open_weights(w) : r->source;
    if (!whole || !h5_open(r->cx, whole->bytes, &w->file)) {
        return false;
    }
    w->path_room = PATH_BYTES_PER_BYTE * (uint64_t)whole->bytes.size + SPARE_PATH_BYTES;
    r->doc->is_set = true;
    if (h5_is_first_visit(&w->file, w->file.root) && list_object(w, w->file.root, span_of(""), 0) &&
        w->external.count) {
        add_warning(r->cx, TENCONV_DROPPED_DETAILS, "links to other files are not followed: %s",
                    few_phrase(&w->external).text);
    }
    return !failed(r->cx);
}

static claim probe(const format *self, evidence *seen) {
    (void)self;
    return sure_if(h5_find_superblock(seen->bytes) != NULL);
}

/* A .keras model, zipped or not. Its main file is a small one, since that is read whole. With
 * further weights beside it, the user must choose. */
static bool in_folder(const folder *all, const folder_file **main) {
    *main = folder_find(all, span_of("metadata.json"));
    *main = *main || !all->is_archive ? *main : folder_find(all, span_of("config.json"));
    const folder_file *weights = folder_find_ending(all, ".h5");
    return *main && weights && span_is(weights->path, KERAS_WEIGHTS);
}

const format format_hdf5 = {
    .info = {.name = "hdf5",
             .media_type = "application/x-hdf5",
             .summary = "Keras weights: the datasets of an .h5 file or a .keras model",
             .many = true,
             .binary = true,
             READ_ONLY},
    .probe = probe,
    .in_folder = in_folder,
    .list = read_hdf5,
};
