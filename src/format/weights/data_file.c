#include "format/weights/data_file.h"

#include "format/known_files.h"
#include "source/sibling.h"

bool data_file_check_fetched(context *cx, const source *file) {
    return !span_starts(file->bytes, "version https://git-lfs") ||
           check_not_known_file(cx, file->bytes);
}

const source *data_file_open(context *cx, const source **kept, const source *from, span path,
                             const uint8_t *at) {
    if (!*kept) {
        *kept = sibling_open(from->owner, from, path, at);
    }
    if (*kept) {
        source_focus(cx, *kept);
    }
    return *kept;
}

bool data_file_range(context *cx, const source *file, uint64_t offset, uint64_t size, span *bytes) {
    if (saturating_add(offset, size) > file->bytes.size) {
        return data_file_check_fetched(cx, file) &&
               reject(cx, TENCONV_MALFORMED, NULL,
                      "its values are %" PRIu64 " bytes from byte %" PRIu64
                      " on, but %s has only %zu: that file is cut short, or is another model's",
                      size, offset, quote(file->path).text, file->bytes.size);
    }
    *bytes = (span){(size_t)size, file->bytes.data + offset};
    return true;
}
