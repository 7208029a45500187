#include "json/skim.h"

#include "base/attempt.h"
#include "json/long_scan.h"
#include "json/plain_scan.h"

bool json_skim(json *j, json_extent *value) {
    json_token token;
    json quiet = *j;
    quiet.is_quiet = true;
    json_peek(j);
    quiet.at = j->at;
    if (!json_read_token(&quiet, &token)) {
        return false;
    }
    *value = (json_extent){.at = token.at,
                           .is_null = token.kind == TOKEN_NULL,
                           .has_strings = token.kind == TOKEN_STRING};
    bracket_scan scan = {.depth = token.kind == TOKEN_LIST || token.kind == TOKEN_OBJECT,
                         .has_reals = token.form > NUMERAL_INTEGER};
    quiet.at += scan.depth;
    while (scan.depth) {
        quiet.at = long_scan_brackets(j->cx, quiet.at, j->end, &scan);
        if (scan.depth == 0) {
            break;
        }
        string_literal passed;
        const uint8_t *stop = quiet.at;
        if (stop == j->end || *stop == '/') {
            if (json_pass_space(&quiet) == JSON_END || quiet.at == stop) {
                return json_unexpected(&quiet, "a value or a closing bracket");
            }
        } else if (literal_scan_string(j->cx, &quiet.at, j->end, &passed)) {
            value->has_strings = true;
            quiet.at = scan_quoted_integers(quiet.at, j->end, &scan);
            if (passed.inner.size < PLAIN_SCAN_BLOCK) {
                quiet.at = scan_plain_json(quiet.at, j->end, &scan);
            }
        } else {
            return false;
        }
    }
    value->most = scan.commas + 1;
    value->has_reals = scan.has_reals;
    j->at = quiet.at;
    return true;
}

bool json_skip(json *j) {
    json_token token;
    json_level level;
    if (!json_read_token(j, &token)) {
        return false;
    }
    if (token.kind != TOKEN_LIST && token.kind != TOKEN_OBJECT) {
        return true;
    }
    bool is_object = token.kind == TOKEN_OBJECT;
    bool going = json_open(j, &level);
    while (going && (is_object ? json_next_key(j, &level, &token) : json_next(j, &level))) {
        going = json_skip(j);
    }
    return !failed(j->cx);
}

void json_blame_syntax(context *cx, span content) {
    if (cx->job->error.code == TENCONV_TOO_LARGE || cx->job->error.is_final) {
        return;
    }
    attempt before;
    attempt_start(cx, &before);
    cx->job->focus.subject = NULL;
    json j = json_start(cx, content);
    j.is_quiet = true;
    json_skip(&j);
    const fault *reported = &before.error;
    /* Of two reports of one fault, the reader's has the path. */
    bool is_same = before.had_error && reported->code == TENCONV_MALFORMED &&
                   reported->at == cx->job->error.at && *reported->path;
    (cx->job->error.code != TENCONV_MALFORMED || is_same ? attempt_drop : attempt_keep)(&before);
}

bool json_first_key(const json *j, span *key) {
    json ahead = *j;
    ahead.is_quiet = true;
    json_level level;
    json_token token;
    if (json_peek(&ahead) != '{' || !json_open(&ahead, &level)) {
        return false;
    }
    *key = json_next_key(&ahead, &level, &token) ? token.text : span_of("");
    return !failed(j->cx);
}
