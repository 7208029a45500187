#include "json/rewrite.h"

#include "json/value.h"

static bool copy_number(json *j, const json_token *token, json_out *out) {
    span digits = token->text;
    size_t plus = digits.data[0] == '+';
    digits = (span){digits.size - plus, digits.data + plus};
    bool is_json = false;
    number_classify(digits, &is_json);
    if (is_json) {
        plan_bytes(out->plan, digits.data, digits.size);
        return true;
    }
    double value = 0;
    if (!json_store_number(j, token, (number_target){NUMBER_FLOAT64, "float64"}, &value)) {
        return false;
    }
    plan_number(out->plan, NUMBER_FLOAT64, &value, NON_FINITE_QUOTED);
    return true;
}

static bool copy_items(json *j, json_out *out, bool is_object) {
    json_level level;
    json_token key;
    bool going = json_open(j, &level);
    json_out_open(out, is_object ? '{' : '[');
    while (going && (is_object ? json_next_key(j, &level, &key) : json_next(j, &level))) {
        if (is_object) {
            json_out_name(out, key.text);
        } else {
            json_out_item(out);
        }
        going = json_rewrite(j, out);
    }
    json_out_close(out, is_object ? '}' : ']');
    return !failed(j->cx);
}

bool json_rewrite(json *j, json_out *out) {
    json_token token;
    if (!json_read_token(j, &token)) {
        return false;
    }
    switch (token.kind) {
    case TOKEN_NUMBER:
        return copy_number(j, &token, out);
    case TOKEN_STRING:
        j->at = token.at;
        if (!json_read_string(j, &token.text)) {
            return false;
        }
        json_out_string(out, token.text);
        return true;
    case TOKEN_BOOL:
    case TOKEN_NULL:
        plan_text(out->plan, token.kind == TOKEN_NULL ? "null" : token.is_true ? "true" : "false");
        return true;
    default:
        return copy_items(j, out, token.kind == TOKEN_OBJECT);
    }
}
