#include "read/select.h"

#include "base/remedy.h"
#include "read/match.h"
#include "read/merge.h"
#include "read/padded.h"
#include "read/ragged.h"
#include "read/selector.h"

static bool refuse_name_twice(const opened *o, const tensor *second) {
    context *cx = o->cx;
    const tensor *first = document_tensor(&o->doc, 0);
    while (!span_equal(first->name, second->name)) {
        first++;
    }
    bool spans_files = o->part_count && first->origin != second->origin;
    source_focus(cx, second->origin);
    report(cx, TENCONV_DUPLICATE_FIELD, second->at,
           "two tensors are called %s%s%s: ", quote(second->name).text,
           spans_files ? ", here and in " : "",
           !spans_files          ? ""
           : first->origin->file ? first->origin->file
                                 : "another file");
    if (!spans_files || !merge_offer_combine(o)) {
        fault_add(cx, "give each a name of its own");
    }
    return false;
}

static bool refuse_key_twice(const opened *o, span key) {
    report(o->cx, TENCONV_DUPLICATE_FIELD, key.data,
           "the metadata has the key %s twice: ", quote(key).text);
    if (!merge_offer_combine(o)) {
        fault_add(o->cx, "keep one");
    }
    return false;
}

static bool index_names(opened *o, name_index *names) {
    context *cx = o->cx;
    document *doc = &o->doc;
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
        return refuse_name_twice(o, document_tensor(doc, twice));
    }
    twice = name_index_duplicate(&keys);
    return twice == SIZE_MAX || refuse_key_twice(o, metadata_at(doc, twice)->key);
}

void remedy_choose_tensor(context *cx, const document *doc) {

    for (size_t i = 0; i < least(document_count(doc), MOST_OFFERED); i++) {
        remedy_set_for(cx, "tensor", tensor_listed_name(document_tensor(doc, i)), "");
    }
}

static bool keep_only(opened *o, const name_index *names, const option_value *wanted) {
    size_t index = find_named(&o->doc, names, wanted->text);
    if (index == SIZE_MAX) {
        const char *meant = refuse_tensor_name(o->cx, &o->doc, wanted->text);
        if (meant) {
            remedy_replace(o->cx, wanted->given, "tensor", meant);
        }
        remedy_drop_given(o->cx, wanted->given);
        return false;
    }
    if (!opened_pad_only(o, names, index)) {
        return false;
    }
    *document_edit(&o->doc, 0) = *document_tensor(&o->doc, index);
    o->doc.tensors.size = sizeof(tensor);
    o->doc.is_set = false;
    o->chosen += index;
    return true;
}

bool opened_check_names(opened *o) {
    return index_names(o, &(name_index){0});
}

bool opened_select(opened *o, const options *chosen) {
    o->options = chosen;
    const option_value *const *given = o->options->plain;
    name_index names;
    bool is_selected = index_names(o, &names) && opened_hand_out(o, &names) &&
                       (given[OPTION_TENSOR] ? keep_only(o, &names, given[OPTION_TENSOR])
                                             : opened_pair_ragged(o, &names)) &&
                       (!given[OPTION_MATCH] || opened_match(o, o->options)) &&
                       (!given[OPTION_EXCLUDE] || opened_exclude(o)) && opened_choose_pads(o);
    o->doc.unlisted = 0;
    return is_selected;
}
