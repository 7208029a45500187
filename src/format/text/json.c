/* json: a readable tensor, or a set of them. */
#include "format/detect.h"
#include "format/javascript/tensor.h"
#include "format/key_survey.h"
#include "format/listed.h"
#include "format/metadata.h"
#include "format/text/json_forms.h"
#include "format/text/trtexec.h"
#include "format/undetected_json.h"
#include "tensor/portions.h"

enum { DTYPE, SHAPE, VALUES, DATA, NAME, TENSOR_KEYS, TENSORS = TENSOR_KEYS, METADATA, KEY_COUNT };

static const char *const keys[KEY_COUNT] = {"dtype", "shape",   "values",  "data",
                                            "name",  "tensors", "metadata"};

/* Whether the next value is an object with those keys, and not a tensor's bare values. */
static bool at_object(json *j) {
    return json_peek(j) == '{' && !json_at_array(j, false) && !list_at_base64(j);
}

static bool add_from_members(const reading *r, const json *j, const json_extent *members, tensor *t,
                             listed_tensor *listed) {
    size_t values = VALUES;
    span key = t->name;
    bool has_key = t->is_named;
    if (!json_choose_member(j, keys, members, VALUES, DATA, &values) ||
        !listed_read_name(j, &members[NAME], t)) {
        return false;
    }
    if (has_key && !span_equal(key, t->name)) {
        return reject(r->cx, TENCONV_DUPLICATE_FIELD, members[NAME].at,
                      "this tensor has two names, %s and %s: keep one", quote(key).text,
                      quote(t->name).text);
    }
    listed->list =
        (list_source){.reader = *j, .values = members[values], .key = span_of(keys[values])};
    listed->dtype_at = json_place(&members[DTYPE]);
    listed->shape_at = json_place(&members[SHAPE]);
    listed->dtype_key = keys[DTYPE];
    return listed_add(r, t, listed);
}

static bool add_tensor(const reading *r, json *j, tensor *t, listed_tensor *listed) {
    json_extent members[TENSOR_KEYS];
    if (js_at_tensor(*j)) {
        return js_add_tensor(r, j, t);
    }
    if (at_object(j)) {
        return json_read_members(j, keys, TENSOR_KEYS, members) &&
               add_from_members(r, j, members, t, listed);
    }
    listed->list = (list_source){
        .reader = *j,
        .key = span_of(listed->parent.size || listed->is_under_name ? "" : keys[VALUES])};
    return json_skim(j, &listed->list.values) && listed_add(r, t, listed);
}

static bool add_beside_js(const reading *r, json *j, tensor *t) {
    return add_tensor(r, j, t, &(listed_tensor){.index = SIZE_MAX, .is_under_name = true});
}

static bool read_set(const reading *r, json *j, span parent) {
    json_token key;
    json_level level;
    if (!json_read_token(j, &key)) {
        return false;
    }
    bool has_keys = key.kind == TOKEN_OBJECT;
    bool going =
        has_keys || key.kind == TOKEN_LIST
            ? json_open(j, &level)
            : json_refuse_kind(j, &key, "a list of tensors, or an object from names to tensors");
    while (going && (has_keys ? json_next_key(j, &level, &key) : json_next(j, &level))) {
        tensor t = {.name = key.text, .is_named = has_keys, .at = has_keys ? key.at : j->at};
        listed_tensor listed = {.parent = parent,
                                .index = has_keys ? SIZE_MAX : (size_t)level.count - 1,
                                .is_under_name = has_keys};
        /* In a list, bare values could as well be the rows of one tensor. */
        going =
            (has_keys || json_peek(j) == '{' ||
             reject(
                 r->cx, TENCONV_INVALID_VALUE, j->at,
                 "each item of \"tensors\" is an object with a name and values. For bare values, "
                 "make \"tensors\" an object from names to them")) &&
            add_tensor(r, j, &t, &listed);
        if (!going) {
            listed_blame(r->cx, &t, &listed);
        }
    }
    return !failed(r->cx);
}

/* Refuses the keys of one form beside those of the other. */
static bool refuse_mixed(context *cx, const json_extent *members, bool is_set) {
    for (size_t i = is_set ? 0 : TENSOR_KEYS; i < (is_set ? TENSOR_KEYS : KEY_COUNT); i++) {
        if (json_given(&members[i])) {
            return reject(cx, TENCONV_UNKNOWN_FIELD, members[i].at, "\"%s\" belongs %s", keys[i],
                          is_set ? "to each item of \"tensors\", not beside it"
                                 : "to a set: put the tensor in \"tensors\": [...]");
        }
    }
    return true;
}

static bool read_bare_set(const reading *r, json *j) {
    add_warning(r->cx, TENCONV_NONSTANDARD_SYNTAX,
                "no key names a format, so each is read as the name of a tensor: put the object "
                "under \"tensors\" to say so");
    r->doc->is_set = true;
    return read_set(r, j, span_of("")) && json_finish(j);
}

static bool read_json(const reading *r) {
    if (r->shards) {
        return json_read_shards(r);
    }
    json j = json_start(r->cx, r->input);
    json_peek(&j);
    tensor t = {.at = j.at};
    listed_tensor listed = {.index = SIZE_MAX};
    json_extent members[KEY_COUNT];
    if (js_starts(j)) {
        return js_read(r, &j, add_beside_js) && json_finish(&j);
    }
    if (trtexec_is_at(j)) {
        return trtexec_read(r, &j) && json_finish(&j);
    }
    if (json_at_records(r, j)) {
        return json_read_records(r, &j) && json_finish(&j);
    }
    if (!at_object(&j)) {
        return add_tensor(r, &j, &t, &listed) && json_finish(&j);
    }
    json start = j;
    bool is_read = json_read_members(&j, keys, KEY_COUNT, members);
    if (!members[VALUES].at && !members[DATA].at && !members[TENSORS].at &&
        json_is_bare_set(start)) {
        return read_bare_set(r, &start);
    }
    if (!is_read || !json_finish(&j)) {
        return blame_top_keys(r->cx, r->input);
    }
    r->doc->is_set = json_given(&members[TENSORS]);
    if (!refuse_mixed(r->cx, members, r->doc->is_set)) {
        return false;
    }
    if (!r->doc->is_set) {
        return add_from_members(r, &j, members, &t, &listed);
    }
    json tensors = json_at(&j, members[TENSORS].at);
    json metadata = json_at(&j, members[METADATA].at);
    return read_set(r, &tensors, span_of(keys[TENSORS])) &&
           (!metadata.at || metadata_read_object(r, &metadata));
}

static bool write_tensor(const writing *w, json_out *out, const tensor *t) {
    TENSOR_SCOPE(w->cx, w->doc, t);
    json_out_open(out, '{');
    if (t->is_named) {
        json_put_string(out, keys[NAME], t->name);
    }
    json_put_text(out, keys[DTYPE], t->dtype->name);
    json_put_shape(out, keys[SHAPE], t->shape);
    json_out_key(out, keys[VALUES]);
    list_style style = {.is_flat = w->request.layout == LAYOUT_FLAT,
                        .may_be_flat = true,
                        .quotes_64_bits = tensor_quotes_64_bits(w->cx, t, w->request.int64)};
    bool is_written = list_write(out, t, style);
    json_out_close(out, '}');
    return is_written;
}

static void write_set(writing *w, json_out *out) {
    if (document_tensors_before(w->doc) == 0) {
        json_out_open(out, '{');
        json_out_key(out, keys[TENSORS]);
        json_out_open(out, '[');
    } else {
        json_out_resume(out, 2);
    }
    for (size_t i = 0; i < document_count(w->doc) && !failed(w->cx); i++) {
        json_out_item(out);
        write_tensor(w, out, document_tensor(w->doc, i));
    }
    if (document_ends_set(w->doc)) {
        json_out_close(out, ']');
        if (metadata_count(w->doc)) {
            json_out_key(out, keys[METADATA]);
            metadata_take_object(w, out);
        }
        json_out_close(out, '}');
        json_out_finish(out);
    }
}

static bool write_json(writing *w) {
    json_out out = {.plan = w->out, .is_pretty = w->request.is_pretty};
    if (w->doc->is_set) {
        write_set(w, &out);
    } else {
        write_tensor(w, &out, document_tensor(w->doc, 0));
        json_out_finish(&out);
    }
    return !failed(w->cx);
}

static claim probe(const format *self, evidence *seen) {
    const format *wrapped = NULL;
    if (js_starts(evidence_json(seen, NULL))) {
        return CLAIM_SURE;
    }
    if (seen->first != '{') {
        return sure_if(detect_bare_value(seen, &wrapped) && !wrapped);
    }
    json j = evidence_json(seen, NULL);
    if (!at_object(&j) || (forgive(seen->cx) && evidence_mark(seen, self).value)) {
        return CLAIM_SURE;
    }
    key_survey found = survey_keys(j);
    if (found.has_dtype && found.meant && !found.has_format &&
        format_has_key(self, span_of(found.meant))) {
        return CLAIM_SURE; /* "dtype" would make it a TensorProto, whose error would mislead */
    }
    /* With a shape and no values, this format's error is the one that helps. */
    return is_plain_object(&found) || evidence_key(seen, self, keys[SHAPE]).value ? CLAIM_WEAK
                                                                                  : CLAIM_NONE;
}

const format format_json = {
    .info = {.name = "json",
             .media_type = MEDIA_JSON,
             .extensions = {".json"},
             .summary = "A readable tensor, or a set",
             .many = true,
             .chosen_by = {"application/json"},
             READ_AND_WRITTEN},
    .syntax = SYNTAX_JSON,
    .probe = probe,
    .list = read_json,
    .write = write_json,
    KNOWN_FILES({"*.json", .role = FILE_OF_ANY_MODEL}),
    .streams = true,
    .writes_portions = true,
    .joins_shards = true,
    KEYS("values", "data", "tensors"),
    .becomes_pb = true,
};
