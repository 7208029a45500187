/* What descriptors cannot say about a family of messages. Whoever owns the messages declares it,
 * and hands it to the readers and writers. NULL is plain protobuf. */
#ifndef PROTOBUF_DIALECT_H
#define PROTOBUF_DIALECT_H

#include "protobuf/depth.h"
#include "protobuf/message.h"
#include "protobuf/pbtxt.h"
#include "json/lexer.h"

/* A list of names for a rule. */
#define RULE_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

enum { LONG_LIST = 1024 };

typedef struct message_rule {
    const schema *type;

    /* Fields of the real message that ours leaves out. They are skipped with a warning. */
    const char *const *left_out;

    /* Its oneofs, which JavaScript libraries print as keys. */
    const char *const *oneofs;

    /* JSON may give its first field's value in its place, and the warning calls that this. Where
     * that field is a list, `check_item` may refuse each of its items before it is read. */
    const char *shorthand;
    bool (*check_item)(json *j);

    /* In JSON it is its one field's value, as google.protobuf.Int64Value is. */
    bool is_wrapper;

    /* A list of these is an object in JSON, as a map is, but keeps all entries as they came. */
    bool is_entry;

    /* It is the entry of a map from strings, of which a JSON reader's `only_key` picks one. */
    bool is_picked;

    /* Depth counts from the outermost of these, so that one that is read alone is also read inside
     * another message. */
    bool restarts_depth;

    /* No list of these is valid that has LONG_LIST items. Reading ends there, with this error. */
    bool (*refuse_long_list)(context *cx, const uint8_t *at);
} message_rule;

/* An enum with more names, or other errors, than its descriptor gives. Set every member. */
typedef struct enum_rule {
    const ProtobufCEnumDescriptor *type;
    bool (*read_json)(json *j, int32_t *value);
    bool (*read_text)(pbtxt *p, int32_t *value);
    tenconv_code too_wide; /* the error for more than 32 bits in binary */
} enum_rule;

typedef struct dialect {
    const message_rule *messages;
    size_t message_count;
    const enum_rule *enums;
    size_t enum_count;

    /* The messages of this package declare only what is wanted. The rest is skipped in silence. */
    const char *partial_package;

    /* The dialects of the files that this one's imports. Its own rules beat theirs. */
    const struct dialect *imports[3];
} dialect;

/* Never NULL: a message with no rule has an empty one. */
const message_rule *dialect_message(const dialect *rules, const schema *type);

/* NULL if the field is no enum, or a plain one. */
const enum_rule *dialect_enum(const dialect *rules, const field *f);

bool dialect_is_partial(const dialect *rules, const schema *type);

/* The depth of the messages inside one of this type and depth. */
message_depth dialect_depth_inside(const dialect *rules, const schema *type, message_depth depth);

/* field_enter for a reader, which is at `at`. */
message *dialect_enter(context *cx, const dialect *rules, message *m, const field *f,
                       const uint8_t *at);

/* Whether `name` is among a rule's `names`, in any spelling. */
bool rule_lists(const char *const *names, span name);

#endif
