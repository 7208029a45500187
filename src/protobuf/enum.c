#include "protobuf/enum.h"

#include "json/value.h"

/* The exact name, or else one that differs only in its spelling. */
static const ProtobufCEnumValueIndex *find_name(const ProtobufCEnumDescriptor *type, span word) {
    const ProtobufCEnumValueIndex *found = NULL;
    for (size_t i = 0; i < type->n_value_names; i++) {
        const ProtobufCEnumValueIndex *next = &type->values_by_name[i];
        if (span_is(word, next->name) || (!found && same_key(word, next->name))) {
            found = next;
        }
    }
    return found;
}

static bool read_name(context *cx, const field *f, span word, const uint8_t *at, int32_t *value) {
    const ProtobufCEnumDescriptor *type = f->descriptor;
    const ProtobufCEnumValueIndex *found = find_name(type, word);
    if (!found) {
        choices valid = {.search.word = word};
        for (size_t i = 0; i < type->n_values; i++) {
            choices_offer(&valid, type->values[i].name);
        }
        return reject(cx, TENCONV_INVALID_VALUE, at, "%s has no value %s: %s", type->short_name,
                      quote(word).text, choices_advice(&valid, "values").text);
    }
    if (!span_is(word, found->name)) {
        add_warning(cx, TENCONV_NONSTANDARD_SYNTAX, "protobuf's own parsers take %s only as %s",
                    printable(word).text, found->name);
    }
    *value = type->values[found->index].value;
    return true;
}

static bool starts_number(int first) {
    return is_digit(first) || first == '-';
}

bool enum_read_json(json *j, const dialect *rules, const field *f, int32_t *value) {
    const enum_rule *rule = dialect_enum(rules, f);
    if (rule) {
        return rule->read_json(j, value);
    }
    json_token token;
    if (!json_read_token(j, &token)) {
        return false;
    }
    if (token.kind != TOKEN_NUMBER && token.kind != TOKEN_STRING) {
        return json_refuse_kind(j, &token, "the name or the number of an enum's value");
    }
    return token.kind == TOKEN_NUMBER || (token.text.size && starts_number(*token.text.data))
               ? json_store_number(j, &token, field_target(f), value)
               : read_name(j->cx, f, token.text, token.at, value);
}

bool enum_read_text(pbtxt *p, const dialect *rules, const field *f, int32_t *value) {
    const enum_rule *rule = dialect_enum(rules, f);
    if (starts_number(pbtxt_peek(p))) {
        return pbtxt_read_number(p, field_target(f), value);
    }
    if (rule) {
        return rule->read_text(p, value);
    }
    const uint8_t *at = p->at;
    span word;
    return pbtxt_read_word(p, "the name of an enum's value, without quotes", &word) &&
           read_name(p->cx, f, word, at, value);
}
