/* npz: a zip archive of NumPy arrays, named after their members. */
#include "base/utf8.h"
#include "format/dtypes.h"
#include "format/numpy/npy_header.h"
#include "format/numpy/npy_read.h"
#include "format/numpy/npy_write.h"
#include "format/numpy/zip_write.h"
#include "source/inflate.h"

#define SUFFIX ".npy"

typedef struct array_member {
    const reading *r;
    const folder_file *file;
} array_member;

static bool in_folder(const folder *all, const folder_file **main) {
    (void)main;
    bool has_array = folder_count(all) == 0;
    for (size_t i = 0; i < folder_count(all); i++) {
        has_array = has_array || path_ends(folder_at(all, i)->name, SUFFIX);
    }
    return all->is_archive && has_array;
}

static bool load_whole(context *cx, const array_member *member, const tensor_hints *hints,
                       tensor *t) {
    const source *file = folder_read(cx, member->r->folder, member->file);
    return file && npy_load(cx, member->r->format, file->bytes, hints, t);
}

static bool load_header(context *cx, const array_member *member, const tensor_hints *hints,
                        tensor *t) {
    enum { USUAL_HEADER = 512 };
    const source *head = folder_peek(cx, member->r->folder, member->file, USUAL_HEADER);
    if (head && head->end == ENDS_EARLY && npy_header_size(head->bytes) > head->bytes.size) {
        head = npy_header_size(head->bytes) > HEAD_BYTES
                   ? folder_read(cx, member->r->folder, member->file)
                   : folder_peek(cx, member->r->folder, member->file, HEAD_BYTES);
    }
    uint64_t size = head ? greatest(head->bytes.size, member->file->inflated_size) : 0;
    return head && npy_load_head(cx, member->r->format, head->bytes, size, hints, t);
}

/* A large member is inflated only once its header shows that it is an array of that size. */
static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const array_member *member = t->reader_data;
    if (hints->wanted == LOAD_SHAPE) {
        return load_header(cx, member, hints, t);
    }
    return (member->file->inflated_size <= HEAD_BYTES || load_header(cx, member, hints, t)) &&
           load_whole(cx, member, hints, t);
}

/* An archive with other members is read as npz only where `from` says so. */
static bool list_member(const reading *r, const folder_file *file, array_member *member) {
    if (!path_ends(file->name, SUFFIX)) {
        add_warning(r->cx, TENCONV_DROPPED_DETAILS, "the member %s is no .npy, so it is left out",
                    quote(file->name).text);
        span shown = text_copy(r->cx, span_of(printable(file->name).text));
        return document_add_unread(r->cx, r->doc, shown, "this member of the npz is no .npy");
    }
    span name = {file->name.size - strlen(SUFFIX), file->name.data};
    if (!utf8_is_valid(name)) {
        return reject(r->cx, TENCONV_MALFORMED, NULL,
                      "the name of the member %s is not UTF-8: rename it", quote(file->name).text);
    }
    *member = (array_member){r, file};
    return document_add(
        r->cx, r->doc,
        &(tensor){.name = name, .is_named = true, .load = load, .reader_data = member});
}

static bool read_npz(const reading *r) {
    if (!r->folder) {
        return reject(r->cx, TENCONV_MALFORMED, r->input.data,
                      "an npz is a zip archive, which starts with \"PK\"");
    }
    array_member *members = allocate(r->cx, folder_count(r->folder), sizeof *members);
    r->doc->is_set = true;
    for (size_t i = 0; i < folder_count(r->folder) && !failed(r->cx); i++) {
        list_member(r, folder_at(r->folder, i), &members[i]);
    }
    return !failed(r->cx);
}

static bool name_member(const writing *w, const tensor *t, vector *name) {
    context *cx = w->cx;
    name->size = 0;
    if (!vector_add(cx, name, tensor_name(t).data, tensor_name(t).size) ||
        !vector_add(cx, name, SUFFIX, strlen(SUFFIX))) {
        return false;
    }
    span whole = vector_span(*name);
    const char *why = whole.size > UINT16_MAX             ? "a zip holds no name of 64 KiB"
                      : memchr(whole.data, 0, whole.size) ? "NumPy would cut the name at its NUL"
                      : path_is_litter(whole) ? "the name is one that macOS gives its own files"
                                              : NULL;
    if (why) {
        report(cx, TENCONV_UNREPRESENTABLE, NULL, "%s: rename the tensor, or use ", why);
        writing_advise_format(w, "safetensors");
    }
    return !why;
}

static bool write_npz(writing *w) {
    zip_writer zip = {w->out, {.cx = w->cx}, 0};
    plan header = {.cx = w->cx};
    vector name = {0};
    for (size_t i = 0; i < document_count(w->doc); i++) {
        const tensor *t = document_tensor(w->doc, i);
        number_run values;
        TENSOR_SCOPE(w->cx, w->doc, t);
        plan_clear(&header);
        if (!name_member(w, t, &name) || !npy_prepare(w, t, &header, &values) || failed(w->cx)) {
            return false;
        }
        zip_add(&zip, vector_span(name), vector_span(header.literal), &values);
    }
    zip_finish(&zip);
    return true;
}

const format format_npz = {
    .info = {.name = "npz",
             .media_type = "application/zip",
             .extensions = {".npz"},
             .summary = "NumPy arrays in a zip archive",
             .many = true,
             .binary = true,
             READ_AND_WRITTEN},
    .in_folder = in_folder,
    .list = read_npz,
    .write = write_npz,
    KNOWN_FILES({"*.npz", .role = FILE_ARRAYS}),
    .streams = true,
    .dtypes = &npy_labels,
};
