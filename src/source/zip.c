#include "source/zip.h"

#include "source/checksum.h"
#include "source/inflate.h"
#include "source/zip_directory.h"

#include <zlib.h>

enum { STORED = 0, MOST_DEFLATE_RATIO = 1032 };

typedef struct member {
    zip_member listed;
    uint64_t
        counted_bytes; /* against the limit on inflating, which a second reading does not add to */
    bool is_verified;
} member;

static bool refuse_member(context *cx, const zip_member *m) {
    return reject(cx, TENCONV_MALFORMED, NULL,
                  "the member %s is damaged, as its size or checksum shows: copy the archive "
                  "again, as binary",
                  quote(m->name).text);
}

static bool inflate_counted(context *cx, member *kept, size_t head_bytes, source *link) {
    const zip_member *m = &kept->listed;
    if (link->is_inflated) {
        return refuse_second_layer(cx);
    }
    if (m->size > saturating_mul(m->packed.size, MOST_DEFLATE_RATIO)) {
        return refuse_member(cx, m);
    }
    uint64_t others = cx->job->inflated_bytes -=
        least(kept->counted_bytes, cx->job->inflated_bytes);
    float share = (float)m->packed.size / (float)link->folder->whole->bytes.size;
    bool is_inflated = inflate_member(cx, link, m->size, (inflate_goal){.head_bytes = head_bytes},
                                      kept->is_verified ? 0 : share);
    kept->counted_bytes = greatest(kept->counted_bytes, cx->job->inflated_bytes - others);
    cx->job->inflated_bytes = others + kept->counted_bytes;
    return is_inflated;
}

static bool read_member(context *cx, const folder_file *file, size_t head_bytes, source *link) {
    member *kept = file->handle;
    const zip_member *m = &kept->listed;
    link->bytes = m->packed;
    if (m->method != STORED && !inflate_counted(cx, kept, head_bytes, link)) {
        link->bytes = span_of(""); /* a place among the packed bytes is none in the member */
        return false;
    }
    if (link->end == ENDS_EARLY ? link->bytes.size > m->size : link->bytes.size != m->size) {
        return refuse_member(cx, m);
    }
    if (head_bytes) {
        return true;
    }
    kept->is_verified = kept->is_verified || checksum_of_input(cx, link->bytes) == m->checksum;
    return (kept->is_verified && !failed(cx)) || refuse_member(cx, m);
}

static bool check_member(context *cx, const zip_member *m) {
    /* NumPy names a member after an array's key, which is no path. */
    if (!path_ends(m->name, ".npy") && path_leads_out(m->name)) {
        return reject(cx, TENCONV_MALFORMED, NULL,
                      "the member %s leads out of the archive: a name must be relative, and have "
                      "no \"..\"",
                      quote(m->name).text);
    }
    if (m->is_encrypted) {
        return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                      "the member %s is encrypted: unpack the archive first", quote(m->name).text);
    }
    return m->method == STORED || m->method == Z_DEFLATED ||
           reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                  "the member %s is compressed by method %u, and only deflate is read: unpack the "
                  "archive first",
                  quote(m->name).text, m->method);
}

static int by_place(const void *a, const void *b) {
    const uint8_t *left = ((const member *)a)->listed.header;
    const uint8_t *right = ((const member *)b)->listed.header;
    return (left > right) - (left < right);
}

/* Members that share their bytes would make a small archive stand for any amount. */
static bool check_apart(context *cx, const member *members, size_t count) {
    const size_t *order = sort_indices(cx, members, count, sizeof *members, by_place);
    for (size_t i = 1; order && i < count; i++) {
        const zip_member *before = &members[order[i - 1]].listed;
        const zip_member *after = &members[order[i]].listed;
        if (after->header < span_end(before->packed)) {
            return reject(cx, TENCONV_MALFORMED, after->packed.data,
                          "the members %s and %s overlap, which no archiver writes",
                          quote(before->name).text, quote(after->name).text);
        }
    }
    return order != NULL;
}

static bool is_directory(const zip_member *m) {
    return path_leaf(m->name).size == 0 && m->size == 0;
}

/* PyTorch can be told to save no checksums, and then writes 0 for each. */
static void excuse_pytorch(member *members, size_t count) {
    bool is_pytorch = false;
    for (size_t i = 0; i < count; i++) {
        is_pytorch |= span_is(path_leaf(members[i].listed.name), "data.pkl");
    }
    for (size_t i = 0; is_pytorch && i < count; i++) {
        members[i].is_verified = members[i].listed.checksum == 0;
    }
}

static bool list_members(context *cx, zip_directory *list, folder *all) {
    member *members = allocate_zeroed(cx, list->count, sizeof *members);
    for (size_t i = 0; i < list->count && !failed(cx); i++) {
        zip_member *m = &members[i].listed;
        if (zip_directory_next(cx, list, m) && check_member(cx, m) && !is_directory(m)) {
            folder_add(cx, all,
                       (folder_file){.name = m->name,
                                     .handle = &members[i],
                                     .inflated_size = m->method == STORED ? 0 : m->size});
        }
    }
    if (failed(cx)) {
        return false;
    }
    excuse_pytorch(members, (size_t)list->count);
    return zip_directory_finish(cx, list) && check_apart(cx, members, (size_t)list->count);
}

folder *folder_of_zip(context *cx, const source *archive) {
    if (archive->is_in_archive) {
        report(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
               "this is an archive inside an archive: unpack the outer one first");
        return NULL;
    }
    folder kind = {.whole = archive,
                   .is_archive = true,
                   .is_inflated = archive->is_inflated,
                   .read = read_member};
    zip_directory list;
    folder *all =
        zip_directory_find(cx, archive->bytes, &list) ? folder_new(cx, kind, list.count) : NULL;
    return all && list_members(cx, &list, all) ? folder_finish(cx, all) : NULL;
}
