#include "read/select.h"

#include "base/sort.h"
#include "read/match.h"

bool refuse_tensor_name(context *cx, const document *doc, span name) {
    if (document_count(doc) == 0 || !document_tensor(doc, 0)->is_named) {
        return reject(cx, TENCONV_NO_SUCH_TENSOR, NULL,
                      "no tensor is called %s: the input holds %s", quote(name).text,
                      document_count(doc) ? "one, which has no name" : "none");
    }
    nearest search = {.word = name};
    for (size_t i = 0; i < document_count(doc) && i < 10000; i++) {
        nearest_offer(&search, (const char *)text_copy(cx, document_tensor(doc, i)->name).data);
    }
    const char *meant = nearest_if_close(&search);
    return reject(cx, TENCONV_NO_SUCH_TENSOR, NULL, "no tensor is called %s: %s%s%s names are %s",
                  quote(name).text, meant ? "did you mean " : "",
                  meant ? quote(span_of(meant)).text : "", meant ? "? The" : "the",
                  document_names(doc).text);
}

static size_t find_tensor(context *cx, const document *doc, const name_index *names, span name) {
    size_t found = name_index_find(names, name);
    if (found == SIZE_MAX || !document_tensor(doc, found)->is_named) {
        refuse_tensor_name(cx, doc, name);
        return SIZE_MAX;
    }
    return found;
}

static bool index_names(context *cx, document *doc, name_index *names) {
    for (size_t i = 0; doc->is_set && i < document_count(doc); i++) {
        tensor *t = document_edit(doc, i);
        t->name = tensor_name(t);
        t->is_named = true;
    }
    name_index keys;
    if (!name_index_build(cx, names, doc->tensors.data, document_count(doc), sizeof(tensor)) ||
        !name_index_build(cx, &keys, doc->metadata.data, metadata_count(doc), sizeof(metadatum))) {
        return false;
    }
    size_t twice = name_index_duplicate(names);
    if (twice != SIZE_MAX) {
        source_focus(cx, document_tensor(doc, twice)->origin);
        return reject(cx, TENCONV_DUPLICATE_FIELD, document_tensor(doc, twice)->at,
                      "two tensors are called %s: give each a name of its own",
                      quote(document_tensor(doc, twice)->name).text);
    }
    twice = name_index_duplicate(&keys);
    return twice == SIZE_MAX ||
           reject(cx, TENCONV_DUPLICATE_FIELD, metadata_at(doc, twice)->key.data,
                  "the metadata has the key %s twice: keep one",
                  quote(metadata_at(doc, twice)->key).text);
}

static const option_value *find_own(const own_value *own, option_id id) {
    while (own && own->value->id != id) {
        own = own->next;
    }
    return own ? own->value : NULL;
}

const option_value *opened_option(const opened *o, size_t index, option_id id) {
    const option_value *own = find_own(o->own[index], id);
    return own ? own : o->options->plain[id];
}

static bool refuse_twice(context *cx, const option_value *value) {
    return reject(cx, TENCONV_BAD_OPTION, NULL, "%s is given twice for %s: keep one",
                  tenconv_option_at(value->id)->name,
                  value->has_name ? quote(value->name).text : "all tensors");
}

static bool hand_out(opened *o, const name_index *names, const option_value *value) {
    if (option_is_for_files(value->id) || value->id == OPTION_MATCH) {
        return true;
    }
    if (!value->has_name) {
        return o->options->plain[value->id] == value || refuse_twice(o->cx, value);
    }
    size_t index = find_tensor(o->cx, &o->doc, names, value->name);
    own_value *own = index == SIZE_MAX ? NULL : allocate(o->cx, 1, sizeof *own);
    if (!own) {
        return false;
    }
    *own = (own_value){value, o->own[index]};
    o->own[index] = own;
    return !find_own(own->next, value->id) || refuse_twice(o->cx, value);
}

static bool keep_only(opened *o, const name_index *names, span name) {
    size_t index = find_tensor(o->cx, &o->doc, names, name);
    if (index == SIZE_MAX) {
        return false;
    }
    *document_edit(&o->doc, 0) = *document_tensor(&o->doc, index);
    o->doc.tensors.size = sizeof(tensor);
    o->doc.is_set = false;
    o->own += index;
    return true;
}

bool opened_select(opened *o) {
    name_index names;
    bool going = index_names(o->cx, &o->doc, &names) &&
                 (o->own = allocate_zeroed(o->cx, names.count, sizeof(own_value *)));
    for (size_t i = 0; going && i < options_count(o->options); i++) {
        going = hand_out(o, &names, options_at(o->options, i));
    }
    const span *only = option_text(o->options, OPTION_TENSOR);
    return going && (!only || keep_only(o, &names, *only)) &&
           (!o->options->plain[OPTION_MATCH] || opened_match(o));
}
