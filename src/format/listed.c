#include "format/listed.h"

bool listed_read_header(context *cx, tensor *t, const tensor_hints *hints, shape *room,
                        const shape **declared) {
    const listed_tensor *listed = t->reader_data;
    json j = json_in(cx, &listed->list.reader, listed->dtype_at);
    if (listed->dtype_at && !list_read_dtype(&j, t)) {
        fault_in_key(cx, span_of(listed->dtype_key));
        return false;
    }
    if (!listed->dtype_at && hinted_dtype(hints)) {
        tensor_set_dtype(t, hinted_dtype(hints));
    }
    *declared = listed->shape_at ? room : hints->shape;
    uint64_t count = 0;
    j.at = listed->shape_at;
    if (listed->shape_at &&
        !(list_read_shape(&j, room) &&
          (listed->takes_open_dim || shape_count(cx, *room, listed->shape_at, &count)))) {
        fault_in_key(cx, span_of("shape"));
        return false;
    }
    return true;
}

bool listed_blame(context *cx, const tensor *t, const listed_tensor *listed) {
    if (listed->is_under_name) {
        fault_in_key(cx, t->name);
    }
    if (listed->index != SIZE_MAX) {
        fault_in_index(cx, listed->index);
    }
    if (listed->parent.size) {
        fault_in_key(cx, listed->parent);
    }
    return false;
}

bool listed_load(context *cx, tensor *t, const tensor_hints *hints) {
    const listed_tensor *listed = t->reader_data;
    shape room;
    const shape *declared = NULL;
    if (!listed_read_header(cx, t, hints, &room, &declared)) {
        return listed_blame(cx, t, listed);
    }
    if (!listed->list.values.at) {
        report(cx, TENCONV_COUNT_MISMATCH, t->at,
               "there is no key \"%s\": give the values, or [] for an empty tensor",
               printable(listed->list.key).text);
    }
    return (!failed(cx) && list_read(cx, &listed->list, declared, hints, t)) ||
           listed_blame(cx, t, listed);
}

bool listed_add(const reading *r, tensor *t, const listed_tensor *listed) {
    listed_tensor *copy = allocate(r->cx, 1, sizeof *copy);
    if (!copy) {
        return false;
    }
    *copy = *listed;
    t->reader_data = copy;
    t->lacks_dtype = !listed->dtype_at;
    t->load = t->load ? t->load : listed_load;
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
