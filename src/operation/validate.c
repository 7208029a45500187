#include "operation/validate.h"

#include "operation/catalogue.h"
#include "json/rewrite.h"
#include "json/value.h"

typedef struct verdict {
    int32_t value;  /* 0 unless it is valid */
    int64_t number; /* what TensorFlow's C++ would be asked to print */
    phrase reason;
    phrase suggestion;
} verdict;

static verdict judge(const json_token *token, language spoken) {
    verdict found = {0};
    bool is_json = false;
    if (token->kind == TOKEN_NUMBER &&
        number_parse(NUMBER_INT64, token->text, &found.number) == NUMBER_OK) {
        found.value = language_has(spoken, found.number) ? (int32_t)found.number : 0;
        found.reason = dtype_explain_number(found.number, spoken);
    } else if (token->kind != TOKEN_STRING) {
        found.number = 0;
        phrase_add(&found.reason,
                   "%s is not a DataType value: give a small whole number, or a name",
                   json_describe(token).text);
    } else if (!(found.number = found.value = dtype_find(token->text, spoken))) {
        bool is_number = number_classify(trim_spaces(token->text), &is_json) == NUMERAL_INTEGER ||
                         dtype_is_unset(token->text);
        bool is_plain = !is_number && spoken == LANGUAGE_ANY && !dtype_is_ambiguous(token->text);
        found.reason =
            is_plain ? (phrase){"no dtype has this name"} : dtype_explain_name(token->text, spoken);
        found.suggestion = is_number ? (phrase){""} : dtype_suggestion(token->text, spoken);
    }
    return found;
}

static void add_to_signature(plan *signature, int64_t number) {
    const dtype *type = dtype_of(number);
    bool is_ref = dtype_is_ref(number);
    phrase name = {{0}};
    if (type || number == 0) {
        phrase_add(&name, "%s", type ? type->in.cpp : "INVALID");
    } else {
        phrase_add(&name, "unknown dtype enum (%" PRId64 ")",
                   number - (is_ref ? DTYPE_REF_OFFSET : 0));
    }
    plan_text(signature, signature->literal.size ? ", " : "");
    plan_text(signature, name.text);
    plan_text(signature, is_ref ? "_ref" : "");
}

static void write_result(json *j, json_out *out, const verdict *found) {
    json_out_item(out);
    json_out_open(out, '{');
    json_out_key(out, "input");
    json_rewrite(j, out);
    json_put_bool(out, "valid", found->value != 0);
    if (found->value) {
        catalogue_write_names(out, found->value);
    } else {
        json_put_text(out, "reason", found->reason.text);
    }
    if (found->suggestion.text[0]) {
        json_put_text(out, "suggestion", found->suggestion.text);
    }
    json_out_close(out, '}');
}

static void write_verdicts(json *j, json_out *out, language spoken) {
    plan signature = {.cx = j->cx};
    bool all_valid = true;
    json_level level;
    json_token token;
    json_out_open(out, '{');
    json_out_key(out, "results");
    json_out_open(out, '[');
    for (bool is_open = json_open(j, &level);
         is_open && may_go_on(j->cx) && json_next(j, &level) && json_read_token(j, &token);) {
        verdict found = judge(&token, spoken);
        all_valid &= found.value != 0;
        add_to_signature(&signature, found.number);
        j->at = token.at;
        write_result(j, out, &found);
    }
    json_out_close(out, ']');
    json_put_bool(out, "valid", all_valid);
    json_put_string(out, "signature", vector_span(signature.literal));
    json_out_close(out, '}');
}

/* Moves `j` to the list of values. */
static bool read_request(json *j, const char *in_language, language *spoken) {
    static const char *const keys[] = {"values", "language"};
    json whole = *j;
    json_extent members[COUNT_OF(keys)] = {{0}};
    if (!json_skip(&whole) || !json_finish(&whole) ||
        (in_language && !catalogue_find_language(j->cx, span_of(in_language), spoken))) {
        return false;
    }
    if (json_peek(j) == '{' && json_read_members(j, keys, COUNT_OF(keys), members) &&
        members[0].at) {
        j->at = members[0].at;
    }
    if (failed(j->cx) || json_peek(j) != '[') {
        return reject(
            j->cx, TENCONV_INVALID_VALUE, j->at,
            "send a list of enum values and names: {\"values\": [1, \"half\"]}, or just the list");
    }
    if (!json_given(&members[1])) {
        return true;
    }
    if (in_language) {
        return reject(j->cx, TENCONV_BAD_OPTION, members[1].at,
                      "language is given twice: keep one");
    }
    json_token name;
    whole.at = members[1].at;
    return json_read_token(&whole, &name) && catalogue_find_language(j->cx, name.text, spoken);
}

void validate_dtypes(plan *answer, span request, const char *in_language) {
    language spoken = LANGUAGE_ANY;
    json j = json_start(answer->cx, request);
    if (read_request(&j, in_language, &spoken)) {
        write_verdicts(&j, &(json_out){.plan = answer}, spoken);
    }
}
