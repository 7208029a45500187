#include "values/dtype_read.h"

#include "tensor/dtype_names.h"

static bool find_dtype(context *cx, span name, const uint8_t *at, int32_t *value) {
    *value = dtype_find(name, LANGUAGE_ANY);
    return *value || dtype_is_unset(name) ||
           reject(cx, TENCONV_INVALID_DTYPE, at, "%s", dtype_explain_name(name, LANGUAGE_ANY).text);
}

bool json_read_dtype(json *j, json_token *token, int32_t *value) {
    if (!json_read_token(j, token)) {
        return false;
    }
    if (token->kind != TOKEN_NUMBER && token->kind != TOKEN_STRING) {
        return reject(j->cx, TENCONV_INVALID_DTYPE, token->at,
                      "a dtype is a name such as \"float32\" or a number, but this is %s",
                      json_describe(token).text);
    }
    return number_parse(NUMBER_INT32, token->text, value) == NUMBER_OK ||
           find_dtype(j->cx, token->text, token->at, value);
}

bool pbtxt_read_dtype(pbtxt *p, int32_t *value) {
    bool is_quoted = is_quote(pbtxt_peek(p));
    const uint8_t *at = p->at;
    span word;
    if (!(is_quoted ? pbtxt_read_string(p, &word) : pbtxt_read_word(p, "a dtype", &word)) ||
        !find_dtype(p->cx, word, at, value)) {
        return false;
    }
    if (is_quoted || (*value && !dtype_find(word, LANGUAGE_PROTO))) {
        add_warning(
            p->cx, TENCONV_NONSTANDARD_SYNTAX,
            "protobuf's own parsers take a dtype only as its enum's bare name, such as DT_FLOAT");
    }
    return true;
}
