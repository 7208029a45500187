#include "format/undetected.h"

#include "base/ascii.h"
#include "base/remedy.h"
#include "format/detect.h"
#include "format/known_files.h"
#include "format/undetected_json.h"
#include "source/path.h"

static span first_line(span text) {
    size_t size = 0;
    while (size < text.size && !is_line_end(text.data[size])) {
        size++;
    }
    return (span){size, text.data};
}

/* Most words would decode, so it must also be laid out as encoders do it. */
static bool is_laid_out_as_base64(span text) {
    enum { LONG = 16 };
    span line = first_line(text);
    return !memchr(line.data, ' ', line.size) && !memchr(line.data, '\t', line.size) &&
           (line.size >= LONG || (line.size == text.size && line.size % 4 == 0));
}

/* Fails if the text is bytes in this spelling, which were not taken for a document. */
static bool check_not_spelled(const evidence *seen, const source_step *spelling, const char *name) {
    context *cx = seen->cx;
    FOCUS_SCOPE(cx);
    const source *bytes = source_unwrap(cx, seen->text, spelling);
    if (!bytes || bytes->bytes.size == 0) {
        return forgive(cx);
    }
    evidence inside;
    evidence_start(&inside, cx, bytes->bytes, NULL);
    const format *inner = detect_format(&inside);
    phrase guess = {{0}};
    if (inner) {
        phrase_add(&guess, "They start as %s does, but not as a whole and faultless one. ",
                   inner->info.name);
    }
    report(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
           "this is bytes in %s. %sIf they are a document, pass " ADVISED("decode=%s"), name,
           guess.text, name);
    fault_add(cx, "; if they are bare values, pass " ADVISED("decode=%s"), name);
    fault_add(cx, ", " ADVISED("from=raw") " and their dtype");
    remedy_set(cx, "decode", name);
    remedy_set(cx, "decode", name);
    remedy_also(cx);
    remedy_set(cx, "from", "raw");
    if (!inner) {
        remedy_prefer(cx);
    }
    return false;
}

static bool check_not_wrapped(const evidence *seen) {
    context *cx = seen->cx;
    span text = trim_spaces(seen->content);
    const format *inner = NULL;
    detect_bare_value(seen, &inner);
    if (inner) {
        report(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
               "this printed Python bytes has two meanings. If it is a serialized %s, "
               "pass " ADVISED("decode=escaped") "; if it is the value of a string tensor, "
                                                 "pass " ADVISED("from=json"),
               inner->info.name);
        remedy_set(cx, "decode", "escaped");
        remedy_set(cx, "from", "json");
        return false;
    }
    if (span_starts(text, "<Buffer") && !source_unwrap(cx, seen->text, &step_hex)) {
        return false;
    }
    return check_not_spelled(seen, &step_hex, "hex") &&
           (!is_laid_out_as_base64(text) || check_not_spelled(seen, &step_base64, "base64"));
}

/* Whether from=raw would take the wrapper's own bytes for the values. A body's Content-Encoding,
 * which belongs to no input, comes off even then. */
static bool is_packed(const source *link) {
    for (; link && link->input; link = link->outer) {
        if (link->is_in_archive ||
            (link->outer && link->is_inflated && !link->outer->is_inflated)) {
            return true;
        }
    }
    return false;
}

bool refuse_undetected(evidence *seen, bool is_decoded) {
    context *cx = seen->cx;
    int first = seen->first;
    bool is_text = seen->looks_like_text;
    span start = is_text ? trim_spaces(seen->content) : seen->bytes;
    if (!check_not_known_file(cx, start)) {
        return false;
    }
    source_focus(cx, seen->text ? seen->text : cx->job->focus.source);
    if (seen->text &&
        (first == '{' || first == '[' || (is_text && (first == '"' || first == JSON_END)))) {
        return refuse_json(cx, seen->content);
    }
    if (is_text && !is_decoded && !check_not_wrapped(seen)) {
        return false;
    }
    report(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
           "the input, which starts with %s, is in no format that tenconv can tell%s. Name "
           "its format with " MENTIONED("from=FORMAT") " to see what is wrong with it",
           quote((span){(size_t)least(start.size, 16), start.data}).text,
           seen->text || is_decoded
               ? ""
               : ", given that its Content-Type says that it is binary protobuf");
    if (!is_text && is_packed(cx->job->focus.source)) {
        fault_add(cx, "; bare values must be unpacked first");
    } else if (!is_text) {
        fault_add(cx, "; bare values need " ADVISED("from=raw") " and a dtype");
        remedy_set(cx, "from", "raw");
    } else if (first_line(start).size < start.size) {
        fault_add(cx, ", such as " ADVISED("from=csv") " for a table");
        remedy_set(cx, "from", "csv");
    }
    return false;
}

static size_t skip_digits(span text, size_t at) {
    while (at < text.size && is_digit(text.data[at])) {
        at++;
    }
    return at;
}

static bool differ_only_in_digits(span a, span b) {
    size_t i = skip_digits(a, 0), j = skip_digits(b, 0);
    while (i < a.size && j < b.size && a.data[i] == b.data[j]) {
        i = skip_digits(a, i + 1);
        j = skip_digits(b, j + 1);
    }
    return i == a.size && j == b.size;
}

static bool is_named_as_table(span path) {
    static const char *const extensions[] = {".csv", ".tsv", ".jsonl", ".ndjson", ".tfrecord"};
    span leaf = path_leaf(path);
    bool is_found = false;
    for (size_t i = 0; !is_found && i < sizeof extensions / sizeof *extensions; i++) {
        is_found = memmem(leaf.data, leaf.size, extensions[i], strlen(extensions[i])) != NULL;
    }
    return is_found;
}

/* The `combine` for files that are named as shards, or as the same file of several runs; else NULL.
 * Their tensors most likely have the same names, which a merge would refuse. */
static const char *likely_combine(const folder *all) {
    span first = folder_at(all, 0)->path;
    bool is_one_directory = true;
    for (size_t i = 1; i < folder_count(all); i++) {
        span path = folder_at(all, i)->path;
        if (!differ_only_in_digits(path_leaf(first), path_leaf(path))) {
            return NULL;
        }
        is_one_directory &= span_equal(path_parent(first), path_parent(path));
    }
    return !is_one_directory ? "files" : is_named_as_table(first) ? "rows" : NULL;
}

/* The other side of a diff is most likely such a folder too. */
static void offer_for_both_sides(context *cx, const char *option, const char *value) {
    const char *side = cx->job->focus.side;
    cx->job->focus.side = NULL;
    remedy_set(cx, option, value);
    cx->job->focus.side = side;
}

bool refuse_undetected_folder(context *cx, const folder *all, const format *from,
                              const format *other, bool is_merge_given) {
    const char *what = all->is_archive ? "archive" : all->has_directories ? "folder" : "form";
    source_focus(cx, all->whole);
    if (folder_count(all) == 0) {
        return reject(cx, TENCONV_MALFORMED, NULL, "the %s is empty", what);
    }
    if (from && other) {
        report(cx, TENCONV_MALFORMED, NULL, "the %s looks like %s, not %s: try " ADVISED("from=%s"),
               what, other->info.name, from->info.name, other->info.name);
        remedy_set(cx, "from", other->info.name);
        return false;
    }
    report(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
           "the %s holds %s, which together are %s%s: give one file, sub-folder or checkpoint, or "
           "pass " ADVISED("merge=true") " to make one set of all",
           what, folder_names(all).text, from ? "not " : "in no format that tenconv can tell",
           from ? from->info.name : "");
    const char *combine = is_merge_given ? NULL : likely_combine(all);
    if (combine) {
        fault_add(cx, ". " ADVISED("combine=%s") " %s", combine,
                  strcmp(combine, "rows") == 0 ? "reads them as one table"
                                               : "puts each file's name before its own names");
        offer_for_both_sides(cx, "combine", combine);
    }
    if (cx->job->focus.side && *cx->job->focus.side && !is_merge_given) {
        offer_for_both_sides(cx, "merge", "true");
    }
    remedy_set(cx, "merge", "true");
    if (other) {
        fault_add(cx, ". " ADVISED("from=%s") " reads only the files of that format",
                  other->info.name);
        remedy_set(cx, "from", other->info.name);
    }
    return false;
}
