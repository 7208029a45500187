#include "format/undetected.h"

#include "format/detect.h"
#include "format/known_files.h"
#include "format/undetected_json.h"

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
    const source *bytes = source_unwrap(cx, seen->text, spelling);
    if (!bytes || bytes->bytes.size == 0) {
        source_focus(cx, seen->text);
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
    return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                  "this is bytes in %s. %sIf they are a document, pass decode=%s; if they are bare "
                  "values, pass decode=%s, from=raw and their dtype",
                  name, guess.text, name, name);
}

static bool check_not_wrapped(const evidence *seen) {
    context *cx = seen->cx;
    span text = trim_spaces(seen->text->bytes);
    const format *inner = NULL;
    detect_bare_value(seen, &inner);
    if (inner) {
        return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                      "this printed Python bytes has two meanings. If it is a serialized %s, pass "
                      "decode=escaped; if it is the value of a string tensor, pass from=json",
                      inner->info.name);
    }
    if (span_starts(text, "<Buffer") && !source_unwrap(cx, seen->text, &step_hex)) {
        return false;
    }
    return check_not_spelled(seen, &step_hex, "hex") &&
           (!is_laid_out_as_base64(text) || check_not_spelled(seen, &step_base64, "base64"));
}

bool refuse_undetected(evidence *seen) {
    context *cx = seen->cx;
    int first = seen->first;
    bool is_text = seen->looks_like_text;
    span start = is_text ? trim_spaces(seen->text->bytes) : seen->bytes;
    if (!check_not_known_file(cx, start)) {
        return false;
    }
    source_focus(cx, seen->text ? seen->text : cx->source);
    if (seen->text &&
        (first == '{' || first == '[' || (is_text && (first == '"' || first == JSON_END)))) {
        return refuse_json(cx, seen->text->bytes);
    }
    if (is_text && !check_not_wrapped(seen)) {
        return false;
    }
    return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                  "the input, which starts with %s, is in no format that tenconv can tell%s. Name "
                  "its format with from= to see what is wrong with it%s",
                  quote((span){(size_t)least(start.size, 16), start.data}).text,
                  seen->text ? "" : ", given that its Content-Type says that it is binary protobuf",
                  !is_text                              ? "; bare values need from=raw and a dtype"
                  : first_line(start).size < start.size ? ", such as from=csv for a table"
                                                        : "");
}

bool refuse_undetected_folder(context *cx, const folder *all, const format *from,
                              const format *other) {
    const char *what = all->is_archive ? "archive" : "folder";
    source_focus(cx, all->whole);
    if (other) {
        return reject(cx, TENCONV_MALFORMED, NULL, "the %s looks like %s, not %s: try from=%s",
                      what, other->info.name, from->info.name, other->info.name);
    }
    if (folder_count(all) == 0) {
        return reject(cx, TENCONV_MALFORMED, NULL, "the %s is empty", what);
    }
    return reject(cx, TENCONV_UNSUPPORTED_FORMAT, NULL,
                  "the %s holds %s, which together are %s%s: give one file, sub-folder or "
                  "checkpoint, or pass "
                  "merge=true to make one set of all",
                  what, folder_names(all, 0).text,
                  from ? "not " : "in no format that tenconv can tell",
                  from ? from->info.name : "");
}
