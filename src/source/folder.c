#include "source/folder.h"

#include <errno.h>

folder *folder_new(context *cx, folder kind, uint64_t count) {
    if (count > FOLDER_MOST_FILES) {
        report(cx, TENCONV_TOO_LARGE, NULL,
               "there are %" PRIu64 " files, but a folder or an archive may have %d: send those "
               "that are needed",
               count, FOLDER_MOST_FILES);
        return NULL;
    }
    folder *all = allocate(cx, 1, sizeof *all);
    if (all) {
        *all = kind;
        all->owner = cx;
    }
    return all;
}

bool folder_add(context *cx, folder *all, folder_file file) {
    span name = file.path = file.name;
    if (name.size && memchr(name.data, '\\', name.size)) { /* as some tools of Windows write it */
        file.path = text_copy(cx, name);
        for (uint8_t *at = (uint8_t *)file.path.data; (at = (uint8_t *)strchr((char *)at, '\\'));) {
            *at = '/';
        }
    }
    bool is_in_directory = all->whole || path_parent(name).size;
    all->has_directories |= is_in_directory;
    return (is_in_directory && path_is_litter(file.path)) ||
           vector_add(cx, &all->files, &file, sizeof file);
}

static size_t shared_parent_size(const folder *all) {
    span parent = folder_count(all) ? path_parent(folder_at(all, 0)->path) : (span){0};
    for (size_t i = 1; i < folder_count(all); i++) {
        span path = folder_at(all, i)->path;
        size_t same = 0;
        while (same < parent.size && same < path.size && parent.data[same] == path.data[same]) {
            same++;
        }
        parent = path_parent((span){same, parent.data});
    }
    return parent.size;
}

folder *folder_finish(context *cx, folder *all) {
    size_t count = folder_count(all);
    size_t shared = shared_parent_size(all);
    for (size_t i = 0; i < count; i++) {
        span *path = &VECTOR_ITEMS(all->files, folder_file)[i].path;
        *path = (span){path->size - shared, path->data + shared};
    }
    bool is_whole = !failed(cx) && name_index_build(cx, &all->by_path, all->files.data, count,
                                                    sizeof(folder_file));
    return is_whole ? all : NULL;
}

bool folder_is_form(const folder *all) {
    bool is_form = !all->whole;
    for (size_t i = 0; is_form && i < folder_count(all); i++) {
        is_form = !((const tenconv_input *)folder_at(all, i)->handle)->open;
    }
    return is_form;
}

static const folder_file *find_path(const folder *all, span path) {
    size_t index = name_index_find_only(&all->by_path, path);
    return index == SIZE_MAX ? NULL : folder_at(all, index);
}

const folder_file *folder_find(const folder *all, span path) {
    const folder_file *file = find_path(all, path);
    const folder_file *bare = file ? NULL : find_path(all, path_leaf(path));
    return bare && path_parent(bare->name).size == 0 ? bare : file;
}

const folder_file *folder_find_ending(const folder *all, const char *suffix) {
    const folder_file *found = NULL;
    for (size_t i = 0; i < folder_count(all); i++) {
        const folder_file *file = folder_at(all, i);
        if (path_ends(file->path, suffix) && path_parent(file->path).size == 0) {
            if (found) {
                return NULL;
            }
            found = file;
        }
    }
    return found;
}

const char *file_name_shown(context *cx, const source *whole, span name) {
    phrase shown = {{0}};
    const char *outer = whole && whole->file && folder_count(whole->folder) > 1 ? whole->file : "";
    phrase_add(&shown, "%s%s%s", outer, *outer ? ": " : "", printable(name).text);
    span kept = text_copy(cx, span_of(shown.text));
    return failed(cx) ? NULL : (const char *)kept.data;
}

const source *folder_peek(context *cx, folder *all, const folder_file *file, size_t head_bytes) {
    source start = {.bytes = span_of(""),
                    .input = all->whole ? all->whole->input : file->handle,
                    .folder = all,
                    .path = file->path,
                    .file = file_name_shown(cx, all->whole, file->name),
                    .is_inflated = all->is_inflated,
                    .is_in_archive = all->is_archive};
    source *link = start.file ? (source *)source_of_file(cx, start) : NULL;
    if (!link || !all->read(cx, file, head_bytes, link)) {
        return NULL;
    }
    source_focus(cx, link);
    return link;
}

const source *folder_read(context *cx, folder *all, const folder_file *file) {
    return folder_peek(cx, all, file, 0);
}

const source *folder_open(context *cx, folder *all, const folder_file *file) {
    if (!file->opened) {
        ((folder_file *)file)->opened = folder_read(all->owner, all, file);
    }
    source_focus(cx, file->opened);
    return file->opened;
}

phrase folder_names(const folder *all) {
    phrase names = {{0}};
    size_t next = 0;
    for (; next < folder_count(all) && strlen(names.text) < sizeof names.text / 4; next++) {
        phrase_list(&names, quote(folder_at(all, next)->path).text);
    }
    if (next < folder_count(all)) {
        phrase_add(&names, " and %zu more", folder_count(all) - next);
    }
    return names;
}

const uint8_t *input_open_file(context *cx, const tenconv_input *input, span path, size_t *size) {
    const char *name = (const char *)text_copy(cx, path).data;
    const void *data = NULL;
    tenconv_code code = input->open && !failed(cx) ? input->open(input->context, name, &data, size)
                                                   : TENCONV_NOT_FOUND;
    if (code != TENCONV_OK && code != TENCONV_NOT_FOUND) {
        const char *why = strerror(errno);
        report(cx, TENCONV_INTERNAL, NULL, "the file %s cannot be read: %s", quote(path).text,
               printable(span_of(why)).text);
    }
    cx->job->given_bytes += code == TENCONV_OK ? *size : 0;
    return code != TENCONV_OK ? NULL : *size ? data : (const uint8_t *)"";
}

static bool read_input(context *cx, const folder_file *file, size_t head_bytes, source *link) {
    (void)cx, (void)head_bytes;
    const tenconv_input *input = file->handle;
    link->bytes = input->size ? (span){input->size, input->data} : link->bytes;
    link->end = input->has_more ? ENDS_EARLY : ENDS_WHOLE;
    return true;
}

folder *folder_of_inputs(context *cx, const tenconv_input *const *inputs, size_t count,
                         bool is_inflated) {
    folder *all = folder_new(cx, (folder){.read = read_input, .is_inflated = is_inflated}, count);
    for (size_t i = 0; all && i < count; i++) {
        const char *name = inputs[i]->name && *inputs[i]->name ? inputs[i]->name : inputs[i]->field;
        folder_add(cx, all,
                   (folder_file){.name = span_of(name ? name : ""), .handle = (void *)inputs[i]});
    }
    return all ? folder_finish(cx, all) : NULL;
}

static bool read_in_directory(context *cx, const folder_file *file, size_t head_bytes,
                              source *link) {
    (void)head_bytes;
    size_t size = 0;
    const uint8_t *data = input_open_file(cx, link->input, file->name, &size);
    link->bytes = data ? (span){size, data} : link->bytes;
    return data || reject(cx, TENCONV_MISSING_FILE, NULL, "the file %s is no longer there",
                          quote(file->name).text);
}

folder *folder_of_directory(context *cx, const source *directory) {
    const tenconv_input *input = directory->input;
    folder *all =
        folder_new(cx, (folder){.whole = directory, .read = read_in_directory}, input->path_count);
    for (size_t i = 0; all && i < input->path_count; i++) {
        folder_add(cx, all, (folder_file){.name = span_of(input->paths[i])});
    }
    return all ? folder_finish(cx, all) : NULL;
}
