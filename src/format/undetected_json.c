#include "format/undetected_json.h"

#include "base/attempt.h"
#include "base/remedy.h"
#include "base/utf8.h"
#include "format/javascript/tensor.h"
#include "format/key_survey.h"
#include "json/members.h"
#include "json/path_offers.h"

/* Google's servers put the sentence in the "message" of an object. */
static span error_text(json j) {
    json_token token;
    json_level level;
    json inside = j;
    json_extent value;
    bool going = json_peek(&j) == '{' && json_open(&inside, &level);
    while (going && json_next_key(&inside, &level, &token)) {
        j = same_key(token.text, "message") ? inside : j;
        going = json_skim(&inside, &value);
    }
    if (!json_read_token(&j, &token) || token.kind < TOKEN_LIST) {
        return token.text;
    }
    return json_skim(&j, &value) ? span_between(token.at, j.at) : token.text;
}

static bool refuse_server_error(json j) {
    enum { PIECE = 24, MOST = 480 };
    span text = error_text(j);
    report(j.cx, TENCONV_MALFORMED, j.at, "this is a server's error, not its tensors. It says: \"");
    /* printable() keeps only a few words, and here the sentence is all that matters. */
    size_t done = 0;
    while (done < least(text.size, MOST)) {
        size_t end = (size_t)least(text.size, done + PIECE);
        while (end < text.size && end > done + 1 && utf8_is_continuation(text.data[end])) {
            end--;
        }
        fault_add(j.cx, "%s", printable((span){end - done, text.data + done}).text);
        done = end;
    }
    fault_add(j.cx, "%s\"", done < text.size ? "..." : "");
    return false;
}

/* Fails if the keys show what the object is, or was meant to be. */
static bool check_keys(json j) {
    key_survey found = survey_keys(j);
    j.is_quiet = true;
    if (found.has_format || !found.is_whole) {
        return !failed(j.cx);
    }
    bool is_other_api = found.examples || found.results;
    if (found.error && !(is_other_api && *found.error == 'n')) { /* null beside an answer */
        return refuse_server_error(json_at(&j, found.error));
    }
    if (is_other_api) {
        return reject(j.cx, TENCONV_UNSUPPORTED_FORMAT,
                      found.examples ? found.examples : found.results,
                      "this is a %s of TF Serving's classify or regress API, which holds %s and "
                      "no tensors: use the bodies of its predict API, with \"%s\"",
                      found.examples ? "request" : "response",
                      found.examples ? "examples" : "a result for each example",
                      found.examples ? "instances" : "predictions");
    }
    if (found.meant) {
        report(j.cx, TENCONV_UNKNOWN_FIELD, found.misspelt.at,
               "the key %s is unknown: did you mean \"%s\"? If it is a tensor's name, put the "
               "object under \"tensors\"",
               quote(found.misspelt.text).text, found.meant);
        fault_in_key(j.cx, found.misspelt.text);
    }
    return !failed(j.cx);
}

bool blame_top_keys(context *cx, span content) {
    if (cx->job->error.code == TENCONV_UNKNOWN_FIELD) {
        attempt before;
        attempt_start(cx, &before);
        check_keys(json_start(cx, content));
        attempt_keep(&before);
    }
    return false;
}

/* The format that would read the text as rows, or NULL. */
static const char *table_format_of(json j, const uint8_t *fault_at) {
    json_level level;
    json_extent passed;
    j.is_quiet = true;
    if (json_peek(&j) == '[') {
        bool has_object = json_open(&j, &level) && json_next(&j, &level) && json_peek(&j) == '{';
        key_survey found = has_object && j.at == fault_at ? survey_keys(j) : (key_survey){0};
        return has_detecting_key(&found) ? "dataframe" : NULL;
    }
    if (json_peek(&j) != '{' || !json_skim(&j, &passed)) {
        return NULL;
    }
    j.at += json_peek(&j) == ',';
    return json_peek(&j) == '{' ? "jsonl" : NULL;
}

static void offer_rows(context *cx, const char *name) {
    fault_add(cx, ". If each object is a row of a table, pass " ADVISED("from=%s"), name);
    remedy_set(cx, "from", name);
}

void offer_table_format(context *cx, span content) {
    const uint8_t *fault_at = cx->job->error.at;
    attempt before;
    attempt_start(cx, &before);
    const char *name = table_format_of(json_start(cx, content), fault_at);
    attempt_drop(&before);
    if (name && !cx->job->error.is_final) {
        offer_rows(cx, name);
    }
}

/* The first key of the object that is the first member's value; empty if that is no object. */
static span first_inner_key(json j) {
    json_level level;
    json_token key;
    span inner = span_of("");
    j.is_quiet = true;
    if (json_open(&j, &level) && json_next_key(&j, &level, &key) && json_peek(&j) == '{') {
        json_first_key(&j, &inner);
    }
    return inner;
}

bool refuse_json(context *cx, span content) {
    json j = json_start(cx, content);
    json start = j;
    span key = span_of("");
    if (!json_skip(&j) || !json_finish(&j) || !json_first_key(&start, &key)) {
        offer_table_format(cx, content);
        return false;
    }
    if (!check_keys(start)) {
        if (cx->job->error.code ==
            TENCONV_UNKNOWN_FIELD) { /* "result" need be no misspelt "results" */
            json_offer_paths(cx, content);
        }
        offer_table_format(cx, content);
        return false;
    }
    static const char *const keys[] = {"values", "tensors", "instances", "predictions",
                                       "inputs", "outputs", "dtype"};
    choices valid = {.search.word = key};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        choices_offer(&valid, keys[i]);
    }
    json_peek(&start);
    span inner = key.size ? first_inner_key(start) : key;
    bool is_row = key.size && !inner.size && !survey_keys(start).has_list &&
                  !memchr(start.at, '\n', trim_spaces(span_between(start.at, start.end)).size);
    report(cx, TENCONV_MALFORMED, start.at,
           "this JSON object, whose first key is %s, is no tensor: %s", quote(key).text,
           choices_advice(&valid, "keys that make one").text);
    json_offer_paths(cx, content);
    if (is_row) {
        offer_rows(cx, "jsonl");
    } else if (span_is(inner, "0")) {
        fault_add(cx, ". If pandas wrote it, use to_json(orient=\"split\")");
    }
    return false;
}

/* A logged JavaScript tensor is no JSON, and that is not what is wrong with it. */
void blame_json_syntax(context *cx, span text) {
    if (cx->job->error.is_final) {
        return;
    }
    attempt before;
    attempt_start(cx, &before);
    bool is_print = js_starts_as_print(json_start(cx, text));
    attempt_drop(&before);
    if (!is_print) {
        json_blame_syntax(cx, text);
    }
}
