#include "format/known_files.h"

#include "base/flag_words.h"
#include "base/remedy.h"

#define EXPORTED_PROGRAM                                                                           \
    "a program that torch.export saved (.pt2): if you trust it, open it with torch.export.load, "  \
    "and torch.save its state_dict"
#define ARCHIVE(kind, tool) "compressed with " kind ": unpack it first, with " tool

typedef struct known_file {
    size_t offset;
    const char *mark;
    const char *what;
} known_file;

/* Models take these whole, as strings, and so they do audio. */
static const known_file pictures[] = {
    {0, "\x89PNG", "a PNG picture"},  {0, "\xff\xd8\xff", "a JPEG picture"},
    {0, "GIF87a", "a GIF picture"},   {0, "GIF89a", "a GIF picture"},
    {8, "WEBPVP8", "a WebP picture"},
};

static const known_file audio[] = {{8, "WAVEfmt ", "WAV audio"}};

static const known_file others[] = {
    {0, "L119547037146038801333356L",
     "a PyTorch file in pickle protocol 0 or 1: save it again, with no pickle_protocol"},
    {0, "PAR1",
     "a Parquet table: pipe it in as csv, with duckdb -c \"COPY (FROM read_parquet('FILE')) TO "
     "'/dev/stdout' (FORMAT csv)\" | tenconv inspect --from csv"},
    {257, "ustar", "a tar archive: unpack it with tar, and send the folder, or a zip of it"},
    {0, "\x28\xb5\x2f\xfd", ARCHIVE("zstd", "zstd -d")},
    {0,
     "\xfd"
     "7zXZ",
     ARCHIVE("xz", "xz -d")},
    {4, "1AY&SY", ARCHIVE("bzip2", "bzip2 -d")},
    {0, "version https://git-lfs", "a Git LFS pointer: run git lfs pull to get the real file"},
};

static const char *find_known(const known_file *files, size_t count, span bytes) {
    for (size_t i = 0; i < count; i++) {
        size_t offset = files[i].offset;
        if (bytes.size > offset &&
            span_starts((span){bytes.size - offset, bytes.data + offset}, files[i].mark)) {
            return files[i].what;
        }
    }
    return NULL;
}

/* The file as a word of a shell, or a placeholder if it has no name that a shell could open. */
static phrase file_in_shell(const source *file) {
    phrase word = {{0}};
    bool is_own = file && file->input && !file->is_in_archive && !file->is_inflated;
    span name = span_of(is_own && file->input->name ? file->input->name : "");
    if (!memchr(name.data, '.', name.size) || flag_words_room(name.size) >= sizeof word.text) {
        return (phrase){"FILE"};
    }
    put_shell_word((uint8_t *)word.text, name);
    return word;
}

/* ImageMagick gets it on standard input, since it acts on what it finds in a file's name. */
static void advise_imagemagick(context *cx) {
    fault_add(cx,
              "pipe its pixels in from ImageMagick, at the size that the model takes: convert "
              "'-[0]' -auto-orient -resize '224x224!' -depth 8 rgb:- < %s | tenconv convert --from "
              "raw --dtype uint8 --shape 224,224,3 -o pixels.npy",
              file_in_shell(cx->job->focus.source).text);
}

bool check_not_known_file(context *cx, span bytes) {
    const char *picture = find_known(pictures, COUNT_OF(pictures), bytes);
    const char *what = picture ? picture : find_known(audio, COUNT_OF(audio), bytes);
    if (what) {
        report(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
               "this is %s: pass " ADVISED("from=bytes") " to make it a string tensor, or %s", what,
               picture ? "" : "decode it and send its values as npy");
        if (picture) {
            advise_imagemagick(cx);
        }
        remedy_set(cx, "from", "bytes");
        return false;
    }
    what = find_known(others, COUNT_OF(others), bytes);
    return !what || reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL, "this is %s", what);
}

static bool has_file_called(const folder *all, const char *leaf) {
    bool is_found = false;
    for (size_t i = 0; !is_found && i < folder_count(all); i++) {
        is_found = span_is(path_leaf(folder_at(all, i)->path), leaf);
    }
    return is_found;
}

bool check_not_known_folder(context *cx, const folder *all) {
    static const char *const members[][2] = {
        {"archive_format", EXPORTED_PROGRAM},
        {"serialized_exported_program.json", EXPORTED_PROGRAM},
        {"workbook.xml", "an Excel workbook: save the sheet as CSV"},
    };
    for (size_t i = 0; all->is_archive && i < COUNT_OF(members); i++) {
        if (has_file_called(all, members[i][0])) {
            return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL, "this is %s", members[i][1]);
        }
    }
    return true;
}
