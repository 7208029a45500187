#include "format/metadata.h"

#include "base/utf8.h"
#include "json/value.h"

const metadatum *metadata_take(const writing *w, const char *key) {
    const metadatum *entry = metadata_find(w->doc, span_of(key));
    if (entry) {
        w->keeps_metadatum[entry - metadata_at(w->doc, 0)] = true;
    }
    return entry;
}

bool metadata_is_kept(const writing *w, const metadatum *entry) {
    return w->keeps_metadatum[entry - metadata_at(w->doc, 0)];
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
        const metadatum *entry = metadata_at(doc, i);
        json_out_name(out, entry->key);
        json_out_string(out, entry->value);
    }
    json_out_close(out, '}');
}

void metadata_take_object(const writing *w, json_out *out) {
    memset(w->keeps_metadatum, true, metadata_count(w->doc));
    metadata_write_object(out, w->doc);
}

void metadata_take_member(const writing *w, json_out *out, const char *key, const char *name) {
    const metadatum *entry = metadata_take(w, key);
    if (entry) {
        json_put_string(out, name, entry->value);
    }
}
