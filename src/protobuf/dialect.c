#include "protobuf/dialect.h"

static const message_rule no_rule;

/* Whether the dialect has an import at `index`. */
static bool imports_at(const dialect *rules, size_t index) {
    return index < COUNT_OF(rules->imports) && rules->imports[index];
}

const message_rule *dialect_message(const dialect *rules, const schema *type) {
    const message_rule *found = &no_rule;
    if (!rules) {
        return found;
    }
    for (size_t i = 0; i < rules->message_count; i++) {
        if (rules->messages[i].type == type) {
            return &rules->messages[i];
        }
    }
    for (size_t i = 0; found == &no_rule && imports_at(rules, i); i++) {
        found = dialect_message(rules->imports[i], type);
    }
    return found;
}

const enum_rule *dialect_enum(const dialect *rules, const field *f) {
    const enum_rule *found = NULL;
    for (size_t i = 0; rules && i < rules->enum_count; i++) {
        if (rules->enums[i].type == f->descriptor) {
            return &rules->enums[i];
        }
    }
    for (size_t i = 0; rules && !found && imports_at(rules, i); i++) {
        found = dialect_enum(rules->imports[i], f);
    }
    return found;
}

bool dialect_is_partial(const dialect *rules, const schema *type) {
    bool is_partial =
        rules && rules->partial_package && strcmp(type->package_name, rules->partial_package) == 0;
    for (size_t i = 0; rules && !is_partial && imports_at(rules, i); i++) {
        is_partial = dialect_is_partial(rules->imports[i], type);
    }
    return is_partial;
}

message_depth dialect_depth_inside(const dialect *rules, const schema *type, message_depth depth) {
    if (!depth.has_restarted && dialect_message(rules, type)->restarts_depth) {
        return depth_at(1);
    }
    depth.levels++;
    return depth;
}

message *dialect_enter(context *cx, const dialect *rules, message *m, const field *f,
                       const uint8_t *at) {
    if (field_stored(m, f) == LONG_LIST) {
        const message_rule *rule = dialect_message(rules, f->descriptor);
        if (rule->refuse_long_list && !rule->refuse_long_list(cx, at)) {
            return NULL;
        }
    }
    return field_enter(cx, m, f);
}

bool rule_lists(const char *const *names, span name) {
    while (names && *names && !same_key(name, *names)) {
        names++;
    }
    return names && *names;
}
