#include "tests/http/support/support.h"

#include <ftw.h>
#include <unistd.h>

static char **kept;
static size_t kept_count;
static char folder[] = "/tmp/tenconv-test-XXXXXX";

void nap(uint64_t duration) {
    struct timespec span = as_timespec(duration);
    nanosleep(&span, NULL);
}

/* The capacity is the power of two above the size. */
static size_t capacity_for(size_t size) {
    return (size_t)1 << (64 - __builtin_clzll(size | 1));
}

void bytes_append(bytes *to, const void *data, size_t size) {
    if (!to->data || capacity_for(to->size + size) > capacity_for(to->size)) {
        char *grown = realloc(to->data, capacity_for(to->size + size));
        if (!grown) {
            abort();
        }
        to->data = grown;
    }
    memcpy(to->data + to->size, data, size);
    to->size += size;
    to->data[to->size] = '\0';
}

bool bytes_equal(bytes a, bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part)) {
        fail_msg("no \"%s\" in: %.600s", part, text ? text : "(nothing)");
    }
}

char *keep(char *allocated) {
    char **grown = realloc(kept, (kept_count + 1) * sizeof *kept);
    if (!grown || !allocated) {
        abort();
    }
    kept = grown;
    return kept[kept_count++] = allocated;
}

char *printed(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    assert_true(vasprintf(&text, format, arguments) >= 0);
    va_end(arguments);
    return keep(text);
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *place) {
    (void)info, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

char *scratch_path(const char *name) {
    static bool made;
    if (!made) {
        assert_non_null(mkdtemp(folder));
        atexit(remove_folder);
        made = true;
    }
    return printed("%s/%s", folder, name);
}

char *scratch_file(const char *name, bytes content) {
    char *path = scratch_path(name);
    FILE *file = fopen(path, "wbe");
    assert_non_null(file);
    assert_int_equal(fwrite(content.data, 1, content.size, file), content.size);
    assert_int_equal(fclose(file), 0);
    return path;
}

char *file_text(const char *path) {
    FILE *file = fopen(path, "rbe");
    assert_non_null(file);
    bytes text = {0};
    char piece[4096];
    size_t size;
    do {
        size = fread(piece, 1, sizeof piece, file);
        bytes_append(&text, piece, size);
    } while (size > 0);
    fclose(file);
    return keep(text.data);
}
