/* A streaming JSON lexer. It also reads what people paste for JSON (comments, trailing commas,
 * Python dicts, bare NaN) on branches that clean JSON never takes, and warns of it. */
#ifndef JSON_LEXER_H
#define JSON_LEXER_H

#include "number/parse.h"
#include "text/literal.h"

enum { JSON_END = -1, JSON_MAX_DEPTH = 512 };

/* A position; copy it to look ahead. */
typedef struct json {
    context *cx;
    const uint8_t *at;
    const uint8_t *end;
    unsigned depth;
    bool is_quiet;            /* no warnings */
    bool has_bare_non_finite; /* NaN and Infinity are the format's own */
} json;

static inline json json_start(context *cx, span content) {
    return (json){.cx = cx, .at = content.data, .end = span_end(content)};
}

/* The same reader at another place. */
static inline json json_at(const json *j, const uint8_t *at) {
    json moved = *j;
    moved.at = at;
    return moved;
}

/* Likewise, for a reader that was kept from listing: what it allocates now comes from `cx`. */
static inline json json_in(context *cx, const json *j, const uint8_t *at) {
    json moved = json_at(j, at);
    moved.cx = cx;
    return moved;
}

int json_pass_space(json *j);

/* Moves to the next token, and returns its first byte or JSON_END. */
static inline int json_peek(json *j) {
    bool is_token = j->at<j->end && * j->at> ' ' && *j->at < 0x80 && *j->at != '/';
    return is_token ? *j->at : json_pass_space(j);
}

/* Warns that the text has `what`. */
void json_nonstandard(const json *j, const char *what);

/* The error for a token that is not `expected`. */
bool json_unexpected(json *j, const char *expected);

/* Fails unless nothing is left. */
bool json_finish(json *j);

typedef enum json_kind {
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_BOOL,
    TOKEN_NULL,
    TOKEN_LIST,
    TOKEN_OBJECT
} json_kind;

typedef struct json_token {
    json_kind kind;
    const uint8_t *at;
    span text;         /* a string's value; else as written */
    numeral_kind form; /* of a number */
    bool is_true;
    bool is_bytes;        /* a Python b'...' or Node's <Buffer ...>, which need not be UTF-8 */
    bool is_node_integer; /* 7n, or Long {...} */
} json_token;

/* Reads a scalar. At a list or an object it only says so, and stays before the bracket. */
bool json_read_token(json *j, json_token *token);

/* "the string \"a\"", "a list", for an error. */
phrase json_describe(const json_token *token);

/* An open list or object. */
typedef struct json_level {
    uint64_t count; /* items begun */
    uint8_t closer;
    bool after_comma;
    const struct json_shuffle *shuffle; /* for json_next_element */
} json_level;

/* Enters the list or object at the next token. */
bool json_open(json *j, json_level *level);

/* Moves to the next item: to a list's value, or an object's key. False after the closing bracket,
 * and on an error. */
bool json_next(json *j, json_level *level);

/* json_next, then the key and its colon. */
bool json_next_key(json *j, json_level *level, json_token *key);

#endif
