#include "source/zip.h"

#include "source/inflate.h"
#include "source/zip_stream.h"

enum {
    STORED = 0,
    ENCRYPTED = 1,
    LOCAL_HEADER_BYTES = 30,
    EMPTY_BYTES = 22,
    CHECK_PIECE = 1 << 20
};

typedef struct member {
    span packed;
    span name;
    uint64_t size;
    uint32_t checksum;
    bool is_deflated;
    bool is_counted; /* against the limit, which a second reading does not add to */
} member;

static bool has_checksum(context *cx, span bytes, uint32_t expected) {
    uLong sum = 0;
    for (size_t at = 0; at < bytes.size && may_go_on(cx); at += CHECK_PIECE) {
        sum = crc32(sum, bytes.data + at, (uInt)least(bytes.size - at, CHECK_PIECE));
    }
    return sum == expected;
}

static bool read_member(context *cx, const folder_file *file, source *link) {
    member *m = file->handle;
    span bytes = m->packed;
    if (m->is_deflated) {
        cx->inflated_bytes -= m->is_counted ? m->size : 0;
        if (link->is_inflated ? !refuse_second_layer(cx) : !inflate_member(cx, &bytes, m->size)) {
            return false;
        }
        link->is_inflated = m->is_counted = true;
    }
    if (bytes.size != m->size || !has_checksum(cx, bytes, m->checksum)) {
        return reject(cx, TENCONV_MALFORMED, NULL,
                      "the member %s is damaged, as its size or checksum shows: copy the archive "
                      "again, as binary",
                      quote(m->name).text);
    }
    link->bytes = bytes;
    return true;
}

static bool refuse_archive(context *cx) {
    return reject(cx, TENCONV_MALFORMED, NULL,
                  "the zip archive is cut short or damaged, so its members cannot be listed: copy "
                  "all of it, as binary");
}

static bool check_member(context *cx, span name, const unz_file_info64 *info) {
    if (path_leads_out(name)) {
        return reject(cx, TENCONV_MALFORMED, NULL,
                      "the member %s leads out of the archive: a name must be relative, and have "
                      "no \"..\"",
                      quote(name).text);
    }
    if (info->flag & ENCRYPTED) {
        return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                      "the member %s is encrypted: unpack the archive first", quote(name).text);
    }
    return info->compression_method == STORED || info->compression_method == Z_DEFLATED ||
           reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                  "the member %s is compressed by method %lu, and only deflate is read: unpack the "
                  "archive first",
                  quote(name).text, (unsigned long)info->compression_method);
}

static bool list_member(context *cx, unzFile zip, span archive, member *m) {
    unz_file_info64 info;
    if (unzGetCurrentFileInfo64(zip, &info, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK) {
        return refuse_archive(cx);
    }
    char *name = allocate_zeroed(cx, info.size_filename, 1);
    *m = (member){.name = {info.size_filename, (const uint8_t *)name},
                  .size = info.uncompressed_size,
                  .checksum = (uint32_t)info.crc,
                  .is_deflated = info.compression_method != STORED};
    if (!name ||
        unzGetCurrentFileInfo64(zip, NULL, name, m->name.size, NULL, 0, NULL, 0) != UNZ_OK ||
        !check_member(cx, m->name, &info) || unzOpenCurrentFile2(zip, NULL, NULL, true) != UNZ_OK) {
        return refuse_archive(cx);
    }
    uint64_t start = unzGetCurrentFileZStreamPos64(zip);
    unzCloseCurrentFile(zip);
    if (saturating_add(start, info.compressed_size) > archive.size) {
        return refuse_archive(cx);
    }
    m->packed = (span){(size_t)info.compressed_size, archive.data + start};
    return true;
}

static int by_place(const void *a, const void *b) {
    const uint8_t *left = ((const member *)a)->packed.data;
    const uint8_t *right = ((const member *)b)->packed.data;
    return (left > right) - (left < right);
}

/* Members that share their bytes would make a small archive stand for any amount. */
static bool check_apart(context *cx, const member *members, size_t count) {
    const size_t *order = sort_indices(cx, members, count, sizeof *members, by_place);
    for (size_t i = 1; order && i < count; i++) {
        const member *before = &members[order[i - 1]];
        const member *after = &members[order[i]];
        if (after->packed.data - span_end(before->packed) < LOCAL_HEADER_BYTES) {
            return reject(cx, TENCONV_MALFORMED, after->packed.data,
                          "the members %s and %s overlap, which no archiver writes",
                          quote(before->name).text, quote(after->name).text);
        }
    }
    return order != NULL;
}

static bool list_members(context *cx, unzFile zip, folder *all, size_t count) {
    member *members = allocate(cx, count, sizeof *members);
    for (size_t i = 0; i < count && !failed(cx); i++) {
        if (i && unzGoToNextFile(zip) != UNZ_OK) {
            refuse_archive(cx);
        } else if (list_member(cx, zip, all->whole->bytes, &members[i]) &&
                   path_leaf(members[i].name).size) {
            folder_add(cx, all, members[i].name, &members[i]);
        }
    }
    return !failed(cx) && check_apart(cx, members, count);
}

folder *folder_of_zip(context *cx, const source *archive) {
    if (archive->is_in_archive) {
        report(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
               "this is an archive inside an archive: unpack the outer one first");
        return NULL;
    }
    zip_stream stream = {archive->bytes, 0};
    bool is_empty = archive->bytes.size == EMPTY_BYTES && span_starts(archive->bytes, "PK\5\6");
    unzFile zip = is_empty ? NULL : zip_stream_open(&stream); /* minizip refuses an empty one */
    unz_global_info64 info = {0};
    if (!is_empty && (!zip || unzGetGlobalInfo64(zip, &info) != UNZ_OK)) {
        refuse_archive(cx);
    }
    folder kind = {.whole = archive,
                   .is_archive = true,
                   .is_inflated = archive->is_inflated,
                   .read = read_member};
    folder *all = failed(cx) ? NULL : folder_new(cx, kind, info.number_entry);
    bool is_listed = all && list_members(cx, zip, all, (size_t)info.number_entry);
    if (zip) {
        unzClose(zip);
    }
    return is_listed ? folder_finish(cx, all) : NULL;
}
