#include "values/leaf.h"

#include "protobuf/syntaxes.h"
#include "tensor/hints.h"
#include "values/list.h"
#include "values/proto.h"
#include "json/bytes.h"

size_t leaf_size(const dtype *type) {
    return type->kind == KIND_STRING    ? sizeof(span)
           : dtype_holds_messages(type) ? sizeof(message *)
                                        : number_traits_of(type->number)->size;
}

bool list_at_base64(const json *j) {
    json ahead = *j;
    ahead.is_quiet = true;
    json_level level;
    json_token token;
    return json_peek(&ahead) == '{' && json_open(&ahead, &level) &&
           json_next_key(&ahead, &level, &token) && same_key(token.text, "b64") &&
           json_read_token(&ahead, &token) && token.kind == TOKEN_STRING &&
           !json_next_key(&ahead, &level, &token) && !failed(j->cx);
}

static bool read_string(json *j, const json_token *token, bool is_base64, span *bytes) {
    if (token->kind == TOKEN_STRING) {
        *bytes = token->text;
        return !is_base64 || json_decode_base64(j, token, bytes);
    }
    if (token->kind != TOKEN_OBJECT || !list_at_base64(j)) {
        return json_refuse_kind(j, token, "a string, or {\"b64\": \"...\"} for bytes");
    }
    json_level level;
    json_token inner;
    return json_open(j, &level) && json_next_key(j, &level, &inner) && json_read_token(j, &inner) &&
           json_decode_base64(j, &inner, bytes) && !json_next(j, &level);
}

static bool is_quoted_non_finite(const json_token *token) {
    bool is_json = false;
    return token->kind == TOKEN_STRING &&
           number_classify(token->text, &is_json) == NUMERAL_NON_FINITE;
}

/* The dtype that this value alone suggests, or 0. */
static int32_t suggested_dtype(const json *j, const json_token *token) {
    switch (token->kind) {
    case TOKEN_BOOL:
        return DTYPE_BOOL;
    case TOKEN_NUMBER:
        return token->form == NUMERAL_INTEGER ? DTYPE_INT32 : DTYPE_FLOAT32;
    case TOKEN_STRING:
        return DTYPE_STRING;
    case TOKEN_OBJECT:
        return list_at_base64(j) ? DTYPE_STRING : json_at_long(j) ? DTYPE_INT32 : 0;
    default:
        return 0;
    }
}

static bool ask_retry(leaf_reader *leaves, int32_t value) {
    leaves->retry = dtype_of(value);
    return false;
}

static bool ask_for_reals(leaf_reader *leaves) {
    return ask_retry(leaves, leaves->decimals ? leaves->decimals : DTYPE_FLOAT32);
}

/* Whether the guess can take this value. If not, asks for a retry or fails. */
static bool check_guess(leaf_reader *leaves, json *j, const json_token *token, uint64_t index) {
    int32_t guess = leaves->type->value;
    int32_t suggested = suggested_dtype(j, token);
    bool is_integer = leaves->type->kind == KIND_INT || leaves->type->kind == KIND_UINT;
    bool is_real = leaves->type->kind == KIND_FLOAT;
    bool is_number = suggested == DTYPE_INT32 || suggested == DTYPE_FLOAT32;
    if (suggested == 0) {
        if (token->kind == TOKEN_NULL && (is_integer || is_real)) {
            /* As a float it gets the error that explains JavaScript's null. */
            return is_real || ask_for_reals(leaves);
        }
        return json_refuse_kind(
            j, token, "a number, a bool or a string, or else a dtype that says what this is");
    }
    if (token->is_node_integer && is_real && !leaves->retry) {
        return ask_retry(leaves, DTYPE_INT32); /* its letters made the lists look real */
    }
    if (guess == DTYPE_STRING && suggested == DTYPE_STRING) {
        leaves->has_words |= !is_quoted_non_finite(token);
        return true;
    }
    if (suggested == guess || (is_integer && suggested == DTYPE_INT32) ||
        (is_real && (is_number || is_quoted_non_finite(token)))) {
        return true;
    }
    if (index == 0) {
        return suggested == DTYPE_FLOAT32 ? ask_for_reals(leaves) : ask_retry(leaves, suggested);
    }
    if (is_integer ? is_number || is_quoted_non_finite(token)
                   : guess == DTYPE_STRING && is_number && !leaves->has_words) {
        return ask_for_reals(leaves);
    }
    return reject(
        j->cx, TENCONV_INVALID_VALUE, token->at,
        "%s stands among %s, but a tensor's values are all of one kind: make them so, or give "
        "the dtype",
        json_describe(token).text,
        guess == DTYPE_STRING ? "strings"
        : guess == DTYPE_BOOL ? "bools"
                              : "numbers");
}

/* A number that is too large for the guess moves it on to the next wider type. */
static bool widen_guess(leaf_reader *leaves, json *j, const json_token *token) {
    int32_t guess = leaves->type->value;
    if (leaves->type->kind == KIND_FLOAT) {
        return decimals_may_widen(j->cx, leaves->type, leaves->decimals) &&
               ask_retry(leaves, DTYPE_FLOAT64);
    }
    if (j->cx->error.code != TENCONV_OUT_OF_RANGE) {
        return false;
    }
    if (guess == DTYPE_UINT64 || (guess == DTYPE_INT64 && span_starts(token->text, "-"))) {
        fault_add(j->cx, ". No integer dtype holds all of these values");
        return false;
    }
    return forgive(j->cx) && ask_retry(leaves, guess == DTYPE_INT32 ? DTYPE_INT64 : DTYPE_UINT64);
}

bool leaf_store(leaf_reader *leaves, json *j, const json_token *token, uint64_t index, void *out) {
    const dtype *type = leaves->type;
    if (leaves->is_inferred && !check_guess(leaves, j, token, index)) {
        return false;
    }
    if (type->kind == KIND_STRING) {
        return read_string(j, token, leaves->strings_are_base64, out);
    }
    if (dtype_holds_messages(type)) {
        message *element = *(message **)out = message_new(j->cx, element_schema(type));
        j->at = token->at;
        return element && message_read_json(j, &tensor_dialect, element, 1, NULL);
    }
    number_target target = {type->number, type->name};
    if (token->kind == TOKEN_NULL && leaves->null_is_nan && type->kind == KIND_FLOAT) {
        return literal_number(j->cx, span_of("NaN"), token->at, target, out);
    }
    if (!json_store_number(j, token, target, out)) {
        return leaves->is_inferred && widen_guess(leaves, j, token);
    }
    if (token->kind == TOKEN_NUMBER && leaf_watches_digits(leaves)) {
        leaves->has_lost_digits = !literal_keeps_digits(j->cx, token->text, out, "float64");
    }
    return true;
}
