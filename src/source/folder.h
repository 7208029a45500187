/* Files that belong together: a directory, an archive, or the inputs of one role. A file is opened
 * only when it is asked for. */
#ifndef TENCONV_SOURCE_FOLDER_H
#define TENCONV_SOURCE_FOLDER_H

#include "base/sort.h"
#include "base/vector.h"
#include "source/path.h"
#include "source/source.h"

enum { FOLDER_MOST_FILES = 100000 };

typedef struct folder_file {
    span path;              /* without the sub-folders that all the files lie in */
    span name;              /* as it was given */
    void *handle;           /* for `read` */
    const source *opened;   /* by folder_open */
    uint64_t inflated_size; /* as an archive lists a member that is compressed; else 0 */
} folder_file;

typedef struct folder folder;

struct folder {
    context *owner;      /* what is allocated from this lasts as long as the folder */
    vector files;        /* in the order given */
    const source *whole; /* the archive or the directory; NULL for inputs side by side */
    bool is_archive;
    bool has_directories; /* false only for inputs whose names have none */
    bool is_inflated;
    /* Sets the bytes of `link`, which is in focus. See folder_peek for `head_bytes`, which may be
     * 0. */
    bool (*read)(context *cx, const folder_file *file, size_t head_bytes, source *link);
    name_index by_path;
};

/* Each is NULL on failure. `is_inflated` is that of the body that the inputs came in. */
folder *folder_of_inputs(context *cx, const tenconv_input *const *inputs, size_t count,
                         bool is_inflated);
folder *folder_of_directory(context *cx, const source *directory);

/* For the kinds of folder: add each file, then finish. */
folder *folder_new(context *cx, folder kind, uint64_t count);
bool folder_add(context *cx, folder *all, folder_file file); /* which needs no `path` */
folder *folder_finish(context *cx, folder *all);

static inline size_t folder_count(const folder *all) {
    return VECTOR_COUNT(all->files, folder_file);
}

static inline const folder_file *folder_at(const folder *all, size_t index) {
    return VECTOR_ITEMS(all->files, folder_file) + index;
}

/* Whether they are inputs that came as bare bytes, as a form's do, and lie in no file system. */
bool folder_is_form(const folder *all);

/* The file of that path; or NULL. Since curl sends no directories, a file that came with none is
 * also found by the path's last component. */
const folder_file *folder_find(const folder *all, span path);

/* The only file, in no sub-folder, whose name ends so; NULL for none or several. */
const folder_file *folder_find_ending(const folder *all, const char *suffix);

/* Reads a file, and focuses on it. folder_open does so only once, and keeps it. */
const source *folder_read(context *cx, folder *all, const folder_file *file);
const source *folder_open(context *cx, folder *all, const folder_file *file);

/* Like folder_read, but verifies no checksum, and inflates at most `head_bytes`. If there are more,
 * the source ENDS_EARLY. */
const source *folder_peek(context *cx, folder *all, const folder_file *file, size_t head_bytes);

/* Some of the paths, for an error. */
phrase folder_names(const folder *all);

/* A name as a problem's `file` holds it: after that of its archive, `whole`, if that is one file
 * among several. NULL if memory runs out. */
const char *file_name_shown(context *cx, const source *whole, span name);

/* Asks the caller for a file. NULL with no error if it is not there. */
const uint8_t *input_open_file(context *cx, const tenconv_input *input, span path, size_t *size);

#endif
