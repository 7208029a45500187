#include "json/lexer.h"

#include "text/characters.h"
#include "text/chunks.h"
#include "json/node.h"

void json_nonstandard(const json *j, const char *what) {
    if (!j->is_quiet && is_new_loss(j->cx, TENCONV_NONSTANDARD_SYNTAX, what)) {
        add_warning(j->cx, TENCONV_NONSTANDARD_SYNTAX,
                    "the text has %s, which the format's own parsers would refuse", what);
    }
}

static bool pass_comment(json *j) {
    span rest = span_between(j->at, j->end);
    if (span_starts(rest, "//")) {
        while (j->at < j->end && !is_line_end(*j->at)) {
            j->at++;
        }
    } else if (span_starts(rest, "/*")) {
        const uint8_t *close = memmem(rest.data + 2, rest.size - 2, "*/", 2);
        if (!close) {
            report(j->cx, TENCONV_MALFORMED, j->at, "this comment is never closed: add */");
        }
        j->at = close ? close + 2 : j->end;
    } else {
        return false;
    }
    json_nonstandard(j, "a comment");
    return true;
}

int json_pass_space(json *j) {
    while (j->at < j->end) {
        uint8_t byte = *j->at;
        size_t odd = byte >= 0x80 ? text_odd_space(j->at, j->end) : 0;
        if (byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t') {
            j->at++;
        } else if (odd) {
            json_nonstandard(j, "a no-break or other Unicode space");
            j->at += odd;
        } else if (byte != '/' || !pass_comment(j)) {
            return byte;
        }
    }
    return JSON_END;
}

static bool is_word_byte(uint8_t byte) {
    return is_digit(byte) || is_letter(byte) || byte == '.' || byte == '-' || byte == '+' ||
           byte == '_' || byte == '$';
}

static span word_at(const json *j) {
    const uint8_t *end = j->at;
    while (end < j->end && is_word_byte(*end)) {
        end++;
    }
    return span_between(j->at, end);
}

bool json_unexpected(json *j, const char *expected) {
    if (json_peek(j) == JSON_END) {
        return reject(j->cx, TENCONV_MALFORMED, j->at, "the text is cut short: it ends before %s",
                      expected);
    }
    if (failed(j->cx)) {
        return false;
    }
    span word = word_at(j);
    report(j->cx, TENCONV_MALFORMED, j->at, "expected %s, but found %s", expected,
           word.size ? quote(word).text : text_describe(j->at, j->end).text);
    /* NumPy prints no commas either, but if it left values out, adding them would not help. */
    j->cx->job->error.unread_end = is_quote(*j->at) ? NULL : j->end;
    return false;
}

bool json_finish(json *j) {
    if (json_peek(j) != JSON_END) {
        return json_unexpected(j, "the end of the text after one whole JSON value");
    }
    return !failed(j->cx);
}

static bool read_string(json *j, json_token *token) {
    token->kind = TOKEN_STRING;
    token->is_bytes = *j->at == 'b';
    const uint8_t *after = take_plain_string(j->at, j->end, &token->text);
    if (after) {
        j->at = after;
        return true;
    }
    j->at += token->is_bytes;
    bool is_json = *j->at == '"' && !token->is_bytes;
    string_literal found;
    if (!literal_scan_string(j->cx, &j->at, j->end, &found)) {
        return false;
    }
    token->text = found.inner;
    for (const uint8_t *at = found.inner.data; found.has_controls; at++) {
        if (*at < 0x20) {
            return reject(j->cx, TENCONV_MALFORMED, at,
                          "a string holds the control character 0x%02x: write it as \\u%04x", *at,
                          *at);
        }
    }
    if (found.has_escapes) {
        vector bytes = {0};
        if (!literal_unescape(j->cx, found.inner, token->is_bytes ? ESCAPES_BYTES : ESCAPES_TEXT,
                              &bytes, &is_json)) {
            return false;
        }
        token->text = vector_span(bytes);
    }
    if (!is_json) {
        json_nonstandard(j, "a string in Python's spelling");
    }
    return true;
}

static bool check_loose_number(json *j, const json_token *token) {
    span digits = token->text;
    size_t sign = digits.data[0] == '-' || digits.data[0] == '+';
    if (digits.size > sign + 1 && digits.data[sign] == '0' && is_digit(digits.data[sign + 1])) {
        return reject(j->cx, TENCONV_MALFORMED, token->at,
                      "%s starts with a zero, so it could be decimal or octal: remove the zero",
                      printable(digits).text);
    }
    bool is_own =
        j->has_bare_non_finite &&
        (span_is(digits, "NaN") || span_is(digits, "Infinity") || span_is(digits, "-Infinity"));
    if (!is_own) {
        json_nonstandard(j, token->form == NUMERAL_NON_FINITE
                                ? "a NaN or an infinity without quotes"
                                : "a number written like +1, .5 or 5.");
    }
    return true;
}

/* Reads what Node prints for a value, or else fails for a `word` that is no value. */
static bool read_node_value(json *j, json_token *token, span word) {
    json after = json_at(j, span_end(word));
    if (node_is_bigint(word)) {
        *token = (json_token){TOKEN_NUMBER,
                              j->at,
                              {word.size - 1, word.data},
                              NUMERAL_INTEGER,
                              .is_node_integer = true};
        json_nonstandard(j, "a BigInt, such as 7n");
    } else if (span_is(word, "Long") && json_peek(&after) == '{') {
        *token = (json_token){TOKEN_OBJECT, j->at, .is_node_integer = true};
    } else if (j->depth && span_starts(span_between(j->at, j->end), "<Buffer")) {
        /* One that stands alone holds a document, and is no value. */
        *token = (json_token){TOKEN_STRING, j->at, .is_bytes = true};
        json_nonstandard(j, "bytes as Node prints a Buffer");
        return node_read_buffer(j->cx, &j->at, j->end, &token->text);
    } else if ((span_is(word, "Object") || span_is(word, "Array") || span_is(word, "Long")) &&
               json_peek(&after) == ']') {
        return reject(j->cx, TENCONV_MALFORMED, j->at,
                      "[%s] stands for what the print left out. Print it all, " NODE_PRINTS_ALL,
                      printable(word).text);
    } else {
        return json_unexpected(
            j, "a value (a number, a \"string\", true, false, a list or an object)");
    }
    j->at = after.at;
    return true;
}

static bool read_word(json *j, json_token *token) {
    span word = token->text = word_at(j);
    bool is_json = false;
    token->form = word.size ? number_classify(word, &is_json) : NUMERAL_NONE;
    if (token->form != NUMERAL_NONE) {
        j->at += word.size;
        return is_json || check_loose_number(j, token);
    }
    token->is_true = span_is(word, "true") || span_is(word, "True");
    bool is_bool = token->is_true || span_is(word, "false") || span_is(word, "False");
    if (!is_bool && !span_is(word, "null") && !span_is(word, "None")) {
        return read_node_value(j, token, word);
    }
    if (word.data[0] < 'a') {
        json_nonstandard(j, "Python's True, False or None");
    }
    token->kind = is_bool ? TOKEN_BOOL : TOKEN_NULL;
    j->at += word.size;
    return true;
}

bool json_read_token(json *j, json_token *token) {
    int first = json_peek(j);
    *token = (json_token){.kind = TOKEN_NUMBER, .at = j->at};
    if (first == '[' || first == '(' || first == '{') {
        token->kind = first == '{' ? TOKEN_OBJECT : TOKEN_LIST;
        return true;
    }
    if (is_quote(first) || (first == 'b' && j->end - j->at > 1 && is_quote(j->at[1]))) {
        return read_string(j, token);
    }
    return read_word(j, token);
}

phrase json_describe(const json_token *token) {
    phrase words = {{0}};
    switch (token->kind) {
    case TOKEN_LIST:
        return (phrase){"a list"};
    case TOKEN_OBJECT:
        return (phrase){"an object"};
    case TOKEN_STRING:
        phrase_add(&words, "the string %s", quote(token->text).text);
        return words;
    default:
        return printable(token->text);
    }
}

bool json_open(json *j, json_level *level) {
    int opener = json_peek(j);
    *level = (json_level){.closer = opener == '{' ? '}' : opener == '[' ? ']' : ')'};
    if (++j->depth > JSON_MAX_DEPTH) {
        return reject(j->cx, TENCONV_TOO_LARGE, j->at,
                      "lists and objects are nested more than %d deep, which is a fixed limit",
                      JSON_MAX_DEPTH);
    }
    if (opener == '(') {
        json_nonstandard(j, "a list in parentheses");
    }
    j->at++;
    return true;
}

bool json_next(json *j, json_level *level) {
    int next = json_peek(j);
    if (next == ',' && level->count && !level->after_comma) {
        level->after_comma = true;
        j->at++;
        next = json_peek(j);
    }
    if (next == level->closer) {
        if (level->after_comma) {
            json_nonstandard(j, "a comma before a closing bracket");
        }
        j->at++;
        j->depth--;
        return false;
    }
    if (level->count && !level->after_comma) {
        char expected[] = "a comma or the closing ?";
        expected[sizeof expected - 2] = (char)level->closer;
        return json_unexpected(j, expected);
    }
    level->after_comma = false;
    level->count++;
    return !failed(j->cx);
}

bool json_next_key(json *j, json_level *level, json_token *key) {
    if (!json_next(j, level)) {
        return false;
    }
    *key = (json_token){.kind = TOKEN_STRING, .at = j->at};
    if (is_quote(json_peek(j))) {
        if (!read_string(j, key)) {
            return false;
        }
    } else {
        key->text = word_at(j);
        json after = json_at(j, span_end(key->text));
        if (key->text.size == 0 || json_peek(&after) != ':') {
            return json_unexpected(j, "a key in double quotes");
        }
        json_nonstandard(j, "a key without quotes");
        *j = after;
    }
    if (json_peek(j) != ':') {
        return json_unexpected(j, "a colon after the key");
    }
    j->at++;
    json_peek(j);
    return true;
}
