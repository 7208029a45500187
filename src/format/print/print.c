/* print: what array libraries print, alone or in a dict, a list or saved_model_cli's results, or
 * in a log. */
#include "base/attempt.h"
#include "format/print/array.h"
#include "format/print/log.h"
#include "format/print/log_probe.h"
#include "format/print/notebook.h"
#include "format/print/probe.h"

static bool add_lone_array(const reading *r, json *j, const span *name) {
    const print_array *array = print_add_array(r, j, name);
    return array &&
           (!print_is_bare(array) || !array->values.first_comma || array->values.first_cut ||
            reject(r->cx, TENCONV_MALFORMED, array->values.first_comma,
                   "a bare list with commas is JSON, and no print"));
}

/* Only tf.print shows bare lists in a dict, and then nothing else. */
static bool add_member(const reading *r, json *j, span name) {
    const print_array *array = print_add_array(r, j, &name);
    if (!array) {
        return false;
    }
    bool is_bare = print_is_bare(array);
    return (is_bare == print_is_bare(document_tensor(r->doc, 0)->reader_data) &&
            !(is_bare && array->values.first_comma)) ||
           reject(r->cx, TENCONV_MALFORMED, array->values.reader.at,
                  "%s is printed in another way than the first member: make them all arrays",
                  quote(name).text);
}

static bool read_members(const reading *r, json *j) {
    json_level level;
    json_token key;
    bool has_keys = json_peek(j) == '{';
    bool going = json_open(j, &level);
    r->doc->is_set = true;
    while (going && (has_keys ? json_next_key(j, &level, &key) : json_next(j, &level))) {
        if (!has_keys) {
            phrase index = {{0}};
            phrase_add(&index, "%" PRIu64, level.count - 1);
            key.text = text_copy(r->cx, span_of(index.text));
        }
        going = add_member(r, j, key.text);
    }
    return !failed(r->cx);
}

static bool read_results(const reading *r, json *j) {
    r->doc->is_set = true;
    while (print_take(j, PRINT_RESULT_HEADING)) {
        span name;
        json_peek(j);
        if (!print_read_name(j, ":", &name) || !add_lone_array(r, j, &name)) {
            return false;
        }
    }
    return true;
}

/* The whole text is one print, or one dict or list of them. */
static bool read_alone(const reading *r) {
    json j = json_start(r->cx, r->input);
    j.is_quiet = true;
    int first = json_peek(&j);
    bool has_members = first == '{' || ((first == '[' || first == '(') && print_leads_to_array(j));
    bool is_read = print_is_at(&j, PRINT_RESULT_HEADING) ? read_results(r, &j)
                   : has_members                         ? read_members(r, &j)
                                                         : add_lone_array(r, &j, NULL);
    if (is_read && json_peek(&j) != JSON_END) {
        json_unexpected(&j, "the end of the text after one print (give each of several a label, "
                            "as in \"x: [1 2]\")");
    }
    return !failed(r->cx);
}

/* Any other text is read as a log. If that finds no print, the first error is the one that helps.
 */
static bool read_print(const reading *given) {
    reading r = *given;
    bool is_notebook = notebook_is_at(json_start(r.cx, r.input));
    r.source = is_notebook ? notebook_outputs(r.cx, r.source) : r.source;
    r.source = r.source ? source_without_colours(r.cx, r.source) : NULL;
    if (!r.source) {
        return false;
    }
    r.input = r.source->bytes;
    if (is_notebook) {
        return log_read(&r);
    }
    if (read_alone(&r) || r.cx->job->error.is_final) {
        return !failed(r.cx);
    }
    attempt before;
    attempt_start(r.cx, &before);
    bool is_log = log_is_meant(r.cx, r.source);
    attempt_drop(&before);
    *r.doc = (document){0};
    return is_log && forgive(r.cx) && log_read(&r);
}

const format format_print = {
    .info = {.name = "print",
             .media_type = MEDIA_TEXT,
             .summary = "What NumPy, JAX, TensorFlow, PyTorch and Node print, also in a log",
             .many = true,
             READ_ONLY},
    .syntax = SYNTAX_TEXT,
    .probe = print_probe,
    .last_probe = print_probe_log,
    .list = read_print,
};
