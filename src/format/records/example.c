/* example: one tf.train.Example, in all three syntaxes. */
#include "example.pb-c.h"
#include "format/detect.h"
#include "format/records/columns.h"
#include "format/records/feature_write.h"
#include "format/records/names.h"
#include "format/records/sequence.h"
#include "format/root.h"
#include "values/proto.h"

typedef Tensorflow__Features__FeatureEntry feature_entry;

static const message_rule messages[] = {
    {&tensorflow__feature__descriptor, .oneofs = RULE_NAMES("kind")},
};

static const dialect example_dialect = {.messages = messages, .message_count = COUNT_OF(messages)};

static bool read_binary(const reading *r) {
    const format *other = r->is_detected ? NULL : detect_message(r->cx, r->input);
    if (other && other != r->format && !is_sequence_example(r->cx, r->input)) {
        return reject(r->cx, TENCONV_MALFORMED, NULL,
                      "the fields of this message show that it is %s, not %s", other->info.name,
                      r->format->info.name);
    }
    return !failed(r->cx) && columns_list_one(r, NULL);
}

static bool load_feature(context *cx, tensor *t, const tensor_hints *hints) {
    (void)hints;
    const Tensorflow__Feature *value = t->reader_data;
    feature_kind kind = (feature_kind)value->kind_case;
    t->dtype = feature_dtype(kind);
    if (kind) {
        const message *list = field_message(&value->base, field_with_id(&value->base, kind), 0);
        t->data = field_items(list, list->descriptor->fields);
        t->stored = field_count(list, list->descriptor->fields);
    }
    return tensor_set_length(cx, t, t->stored);
}

static bool read_text(const reading *r) {
    const Tensorflow__Example *root = root_read(r);
    r->doc->is_set = true;
    for (size_t i = 0; root && root->features && i < root->features->n_feature; i++) {
        const feature_entry *entry = root->features->feature[i];
        document_add(r->cx, r->doc,
                     &(tensor){.name = string_view(entry->key),
                               .is_named = true,
                               .at = *field_place(&entry->base, entry->base.descriptor->fields),
                               .load = load_feature,
                               .reader_data = entry->value});
    }
    return !failed(r->cx) && sort_tensors(r->cx, r->doc);
}

static bool add_feature(writing *w, message *features, const tensor *t) {
    context *cx = w->cx;
    tensor values;
    feature_kind kind = feature_from_tensor(w, t, 1, &values);
    message *entry = kind ? field_enter(cx, features, features->descriptor->fields) : NULL;
    message *value = entry ? field_enter(cx, entry, field_named(entry, "value")) : NULL;
    message *list = value ? field_enter(cx, value, field_with_id(value, kind)) : NULL;
    if (!list || !(((feature_entry *)entry)->key = string_make(cx, tensor_name(t)))) {
        return false;
    }
    if (kind == FEATURE_BYTES) {
        return proto_put_elements(cx, list, list->descriptor->fields, &values);
    }
    field_lend(list, list->descriptor->fields, tensor_numbers(&values));
    return true;
}

static bool write_example(writing *w) {
    message *root = message_new(w->cx, w->format->root);
    message *features = root ? field_enter(w->cx, root, root->descriptor->fields) : NULL;
    for (size_t i = 0; features && i < document_count(w->doc) && !failed(w->cx); i++) {
        TENSOR_SCOPE(w->cx, w->doc, document_tensor(w->doc, i));
        add_feature(w, features, document_tensor(w->doc, i));
    }
    return !failed(w->cx) && root_write(w, root);
}

/* One with no feature could as well be an empty request or graph. */
static claim probe_binary(const format *self, evidence *seen) {
    (void)self;
    size_t count = 0;
    bool fits = span_starts(seen->bytes, "\n") && has_only_features(seen->bytes, &count);
    return !fits ? CLAIM_NONE : count ? CLAIM_SURE : CLAIM_WEAK;
}

static bool is_map_key(span key) {
    return same_key(key, "feature");
}

/* Many a request body has "features" too. */
static claim probe_json(const format *self, evidence *seen) {
    const uint8_t *features = evidence_mark(seen, self).value;
    if (!features) {
        return CLAIM_NONE;
    }
    json j = evidence_json(seen, features);
    json_level level;
    return sure_if(json_has_key(j, is_map_key) ||
                   (json_peek(&j) == '{' && json_open(&j, &level) && json_peek(&j) == '}'));
}

#define EXAMPLE                                                                                    \
    .write = write_example, .root = &tensorflow__example__descriptor, .dialect = &example_dialect

const format format_example_pb = {
    .info = {.name = "example.pb",
             .media_type = MEDIA_PROTOBUF,
             .summary = "tf.train.Example, binary",
             .many = true,
             .binary = true,
             READ_AND_WRITTEN},
    .syntax = SYNTAX_WIRE,
    .probe = probe_binary,
    .list = read_binary,
    EXAMPLE,
};

const format format_example_protojson = {
    .info = {.name = "example.protojson",
             .media_type = MEDIA_PROTOJSON,
             .summary = "tf.train.Example, ProtoJSON",
             .many = true,
             READ_AND_WRITTEN},
    .syntax = SYNTAX_JSON,
    .probe = probe_json,
    .list = read_text,
    EXAMPLE,
};

const format format_example_pbtxt = {
    .info = {.name = "example.pbtxt",
             .media_type = MEDIA_TEXT,
             .summary = "tf.train.Example, text format",
             .many = true,
             READ_AND_WRITTEN},
    .syntax = SYNTAX_PBTXT,
    .probe = probe_by_keys,
    .list = read_text,
    EXAMPLE,
};
