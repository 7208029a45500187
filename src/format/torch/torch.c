/* torch: what torch.save and torch.jit.save write. pickle: a bare pickle. */
#include "format/torch/torch.h"

#include "format/evidence.h"
#include "format/torch/opcodes.h"
#include "format/torch/storage.h"
#include "format/torch/stream.h"
#include "format/torch/walk.h"
#include "source/zip.h"

#define MAIN_PICKLE "data.pkl"

static const folder_file *find(const folder *all, const char *path) {
    return folder_find(all, span_of(path));
}

/* The keys 1 and "1" have one name, and metadata has each only once. */
static bool drop_repeated_metadata(context *cx, document *doc) {
    name_index keys;
    vector kept = {0};
    name_index_build(cx, &keys, doc->metadata.data, metadata_count(doc), sizeof(metadatum));
    for (size_t i = 0; i < metadata_count(doc) && !failed(cx); i++) {
        const metadatum *entry = metadata_at(doc, i);
        if (name_index_find(&keys, entry->key) == i) {
            vector_add(cx, &kept, entry, sizeof *entry);
        } else {
            document_add_unread(cx, doc, entry->key, "another key of the top dict has its name");
        }
    }
    doc->metadata = kept;
    return !failed(cx);
}

static void warn_of_unread(context *cx, const document *doc) {
    few_names names = {0};
    for (size_t i = 0; i < VECTOR_COUNT(doc->unread, unread_part); i++) {
        few_add(&names, VECTOR_ITEMS(doc->unread, unread_part)[i].name);
    }
    if (names.count) {
        add_warning(cx, TENCONV_DROPPED_DETAILS,
                    "the plain Python values in %s are no tensors, so they are left out",
                    few_phrase(&names).text);
    }
}

static bool finish(const reading *r, const char *what) {
    document *doc = r->doc;
    if (document_count(doc) == 0) {
        return reject(r->cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                      "this is %s, but it holds no tensor and no NumPy array, and plain Python "
                      "values are not read: save them as one of those, or as JSON",
                      what);
    }
    doc->is_set = document_count(doc) > 1 || document_tensor(doc, 0)->is_named;
    for (size_t i = 0; doc->is_set && i < document_count(doc); i++) {
        tensor *t = document_edit(doc, i);
        t->name = tensor_name(t);
        t->is_named = true;
    }
    drop_repeated_metadata(r->cx, doc);
    if (r->request->wanted == LIST_ALL) {
        warn_of_unread(r->cx, doc);
    }
    return !failed(r->cx);
}

/* Lists a pickle that is all of `bytes`. Its storages are as `common` says. */
static bool list_pickle(const reading *r, span bytes, torch_storage common, const char *prefix) {
    context *cx = r->cx;
    pickle read;
    if (!unpickle(cx, &bytes, &read)) {
        return false;
    }
    if (bytes.size) {
        return reject(cx, TENCONV_MALFORMED, bytes.data,
                      "%zu bytes follow the end of the pickle: if several were dumped into this "
                      "file, dump one list of all",
                      bytes.size);
    }
    return storages_describe(cx, &read, common, &(vector){0}) && streams_read_within(cx, &read) &&
           walk_pickle(cx, &read, prefix, r->doc);
}

static bool list_member(const reading *r, const folder_file *member, torch_storage common,
                        const char *prefix) {
    FOCUS_SCOPE(r->cx);
    const source *file = folder_open(r->cx, common.archive, member);
    if (file && file->bytes.size && !span_starts(file->bytes, "\x80")) {
        return reject(r->cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                      "this PyTorch file's pickle is not of protocol 2 to 5: save it again, "
                      "with no pickle_protocol");
    }
    return file && list_pickle(r, file->bytes, common, prefix);
}

static bool is_big_endian(context *cx, folder *archive) {
    FOCUS_SCOPE(cx);
    const folder_file *member = find(archive, "byteorder");
    const source *order = member ? folder_open(cx, archive, member) : NULL;
    return order && !span_is(order->bytes, "little");
}

static bool list_archive(const reading *r, folder *archive) {
    const folder_file *main = find(archive, MAIN_PICKLE);
    const folder_file *constants = find(archive, "constants.pkl");
    if (!main) {
        return reject(r->cx, TENCONV_MALFORMED, NULL,
                      "this zip has no " MAIN_PICKLE ", so torch.save did not write it");
    }
    torch_storage saved = {.archive = archive, .directory = "data/"};
    saved.is_big_endian = is_big_endian(r->cx, archive);
    torch_storage constant = saved;
    constant.directory = "constants/";
    return !failed(r->cx) && list_member(r, main, saved, NULL) &&
           (!constants || list_member(r, constants, constant, "CONSTANTS"));
}

/* A model's folder may itself be in a zip. Nothing opens this archive's members as archives, so
 * that is as deep as it goes. */
static folder *open_archive(context *cx, const source *file) {
    source *archive = allocate(cx, 1, sizeof *archive);
    if (!archive) {
        return NULL;
    }
    *archive = *file;
    archive->is_in_archive = false;
    return folder_of_zip(cx, archive);
}

static bool list_torch(const reading *r) {
    context *cx = r->cx;
    pickle saved;
    bool is_listed = false;
    if (r->folder || is_zip(r->input)) {
        folder *archive = r->folder ? r->folder : open_archive(cx, r->source);
        is_listed = archive && list_archive(r, archive);
    } else {
        is_listed = stream_read(cx, r->input, &saved) && streams_read_within(cx, &saved) &&
                    walk_pickle(cx, &saved, NULL, r->doc);
    }
    return is_listed && finish(r, "a PyTorch file");
}

static bool list_bare(const reading *r) {
    if (!is_pickle(r->input)) {
        return reject(r->cx, TENCONV_UNSUPPORTED_FORMAT, r->input.data,
                      "this does not start as a pickle of protocol 2 to 5 does: if it is an older "
                      "one, dump it again with protocol=4");
    }
    return list_pickle(r, r->input, (torch_storage){0}, NULL) && finish(r, "a Python pickle");
}

/* torch.save writes its pickle first, and torch.jit.save its storages. */
static bool starts_as_torch_zip(span bytes) {
    enum { NAME_SIZE_AT = 26, NAME_AT = 30 };
    if (!is_zip(bytes) || bytes.size < NAME_AT) {
        return false;
    }
    span name = span_after(bytes, NAME_AT);
    name.size = (size_t)least(name.size, load_uint(bytes.data + NAME_SIZE_AT, 2));
    return path_ends(name, "/" MAIN_PICKLE) || path_ends(name, "/data/0");
}

bool is_torch_file(span bytes) {
    return is_torch_stream(bytes) || starts_as_torch_zip(bytes);
}

/* Anyone may call a pickle data.pkl, so one of the other members must be there too. It may have
 * been unpacked, as some browsers and sites do with any zip. */
static bool in_folder(const folder *all, const folder_file **main) {
    *main = find(all, MAIN_PICKLE);
    return *main && (find(all, "version") || find(all, ".data/version") || find(all, "data/0"));
}

static claim probe_torch(const format *self, evidence *seen) {
    (void)self;
    return sure_if(is_torch_file(seen->bytes));
}

static claim probe_bare(const format *self, evidence *seen) {
    (void)self;
    return sure_if(is_pickle(seen->bytes));
}

const format format_torch = {
    .info = {.name = "torch",
             .media_type = MEDIA_BYTES,
             .extensions = {".pt", ".pth"},
             .summary = "What torch.save and torch.jit.save write",
             .many = true,
             .binary = true,
             READ_ONLY},
    .probe = probe_torch,
    .in_folder = in_folder,
    .list = list_torch,
    /* As Hugging Face's libraries name them. */
    KNOWN_FILES({"pytorch_model.bin", FILE_OLDER_WEIGHTS, "PyTorch models"},
                {"*pytorch_model.bin", FILE_OLDER_WEIGHTS, "PyTorch models"},
                {"*.bin", .role = FILE_OLDER_SHARD}, {"*.pt", .role = FILE_OLDER_SHARD},
                {"*.pth", .role = FILE_OLDER_SHARD}, {"optimizer.pt", .role = FILE_TRAINING_STATE},
                {"scheduler.pt", .role = FILE_TRAINING_STATE},
                {"scaler.pt", .role = FILE_TRAINING_STATE},
                {"training_args.bin", .role = FILE_TRAINING_STATE},
                {"rng_state*.pth", .role = FILE_TRAINING_STATE}),
};

const format format_pickle = {
    .info = {.name = "pickle",
             .media_type = MEDIA_BYTES,
             .extensions = {".pkl", ".pickle"},
             .summary = "Tensors and NumPy arrays in a Python pickle, which is never run",
             .many = true,
             .binary = true,
             READ_ONLY},
    .probe = probe_bare,
    .list = list_bare,
};
