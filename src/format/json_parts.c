#include "format/json_parts.h"

#include "base/utf8.h"

bool listed_read_header(context *cx, tensor *t, const tensor_hints *hints, shape *room,
                        const shape **declared) {
    const listed_tensor *source = t->source;
    json j = json_at(&source->list.reader, source->dtype_at);
    if (source->dtype_at && !list_read_dtype(&j, t)) {
        fault_in_key(cx, span_of(source->dtype_key));
        return false;
    }
    if (!source->dtype_at && hints->dtype) {
        tensor_set_dtype(t, hints->dtype);
    }
    *declared = source->shape_at ? room : hints->shape;
    uint64_t count = 0;
    j.at = source->shape_at;
    if (source->shape_at &&
        !(list_read_shape(&j, room) &&
          (source->takes_open_dim || shape_count(cx, *room, source->shape_at, &count)))) {
        fault_in_key(cx, span_of("shape"));
        return false;
    }
    return true;
}

bool listed_blame(context *cx, const tensor *t, const listed_tensor *source) {
    if (source->is_under_name) {
        fault_in_key(cx, t->name);
    }
    if (source->index != SIZE_MAX) {
        fault_in_index(cx, source->index);
    }
    if (source->parent.size) {
        fault_in_key(cx, source->parent);
    }
    return false;
}

static bool load_lists(context *cx, tensor *t, const tensor_hints *hints) {
    const listed_tensor *source = t->source;
    shape room;
    const shape *declared = NULL;
    if (!listed_read_header(cx, t, hints, &room, &declared)) {
        return listed_blame(cx, t, source);
    }
    if (!source->list.values.at) {
        report(cx, TENCONV_COUNT_MISMATCH, t->at,
               "there is no key \"%s\": give the values, or [] for an empty tensor",
               printable(source->list.key).text);
    }
    return (!failed(cx) && list_read(cx, &source->list, declared, t)) ||
           listed_blame(cx, t, source);
}

bool listed_add(const reading *r, tensor *t, const listed_tensor *source) {
    listed_tensor *copy = allocate(r->cx, 1, sizeof *copy);
    if (!copy) {
        return false;
    }
    *copy = *source;
    t->source = copy;
    t->load = t->load ? t->load : load_lists;
    return document_add(r->cx, r->doc, t);
}

bool listed_read_name(const json *j, const json_extent *value, tensor *t) {
    json name = json_at(j, value->at);
    if (json_given(value) && !(t->is_named = json_read_string(&name, &t->name))) {
        fault_in_key(j->cx, span_of("name"));
        return false;
    }
    return true;
}

bool json_choose_member(const json *j, const char *const *names, const json_extent *members,
                        size_t first, size_t second, size_t *chosen) {
    if (json_given(&members[first]) && json_given(&members[second])) {
        return reject(j->cx, TENCONV_DUPLICATE_FIELD, members[second].at,
                      "both \"%s\" and \"%s\" give the values: keep one", names[first],
                      names[second]);
    }
    *chosen =
        json_given(&members[second]) || (members[second].at && !members[first].at) ? second : first;
    return true;
}

bool json_drop_member(const json *j, const json_extent *value, const char *what) {
    if (!json_given(value)) {
        return true;
    }
    json inside = json_at(j, value->at);
    json whole = inside;
    json_level level;
    bool has_brackets = *value->at == '{' || *value->at == '[';
    if (!has_brackets || (json_open(&inside, &level) && json_next(&inside, &level))) {
        add_warning(j->cx, TENCONV_DROPPED_DETAILS, "tenconv skips %s", what);
    }
    return json_skip(&whole);
}

static bool read_metadatum(const reading *r, json *j, span key) {
    json_token token;
    if (!json_read_token(j, &token)) {
        return false;
    }
    if (!utf8_is_valid(token.text) || (token.kind != TOKEN_STRING && token.kind != TOKEN_NUMBER)) {
        json_refuse_kind(j, &token, "a string as a value of metadata");
        fault_in_key(r->cx, key);
        return false;
    }
    return metadata_add(r->cx, r->doc, key, token.text);
}

bool metadata_read_member(const reading *r, const json *j, const json_extent *value,
                          const char *key) {
    json reader = json_at(j, value->at);
    return !json_given(value) || read_metadatum(r, &reader, span_of(key));
}

bool metadata_read_object(const reading *r, json *j) {
    json_token key;
    json_level level;
    if (!json_read_token(j, &key) || key.kind == TOKEN_NULL) {
        return !failed(r->cx);
    }
    bool going = key.kind == TOKEN_OBJECT
                     ? json_open(j, &level)
                     : json_refuse_kind(j, &key, "metadata as an object of strings");
    while (going && json_next_key(j, &level, &key)) {
        going = read_metadatum(r, j, key.text);
    }
    return !failed(r->cx);
}

void metadata_write_object(json_out *out, const document *doc) {
    json_out_open(out, '{');
    for (size_t i = 0; i < metadata_count(doc); i++) {
        metadatum *entry = metadata_at(doc, i);
        entry->is_written = true;
        json_out_name(out, entry->key);
        json_out_string(out, entry->value);
    }
    json_out_close(out, '}');
}

void metadata_write_member(json_out *out, const document *doc, const char *key, const char *name) {
    const metadatum *entry = metadata_take(doc, key);
    if (entry) {
        json_put_string(out, name, entry->value);
    }
}
