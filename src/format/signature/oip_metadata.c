/* oip-metadata: the Open Inference Protocol's answer to GET /v2/models/M. */
#include "base/sort.h"
#include "format/dtypes.h"
#include "format/evidence.h"
#include "protobuf/json_keys.h"
#include "values/list.h"
#include "json/value.h"

extern const format format_oip_request;

/* Calls `read` at the value of each key that is not null. Servers add keys of their own. */
static bool read_object(json *j, const char *what, bool (*read)(json *j, span key, void *into),
                        void *into) {
    json_token key;
    json_level level;
    if (!json_read_token(j, &key)) {
        return false;
    }
    bool going = key.kind == TOKEN_OBJECT ? json_open(j, &level) : json_refuse_kind(j, &key, what);
    while (going && json_next_key(j, &level, &key)) {
        going = json_at_null(j) ? json_skip(j) : read(j, key.text, into);
        if (!going) {
            fault_in_key(j->cx, key.text);
        }
    }
    return !failed(j->cx);
}

static bool read_port_member(json *j, span key, void *into) {
    port *p = into;
    span label;
    if (same_key(key, "name")) {
        return json_read_string(j, &p->name);
    }
    if (same_key(key, "datatype")) {
        bool is_read = json_read_string(j, &label);
        p->dtype = is_read ? format_dtype_named(&format_oip_request, label) : NULL;
        return is_read;
    }
    if (!same_key(key, "shape")) {
        return json_skip(j);
    }
    p->has_shape = list_read_shape(j, &p->shape);
    for (size_t i = 0; p->has_shape && i < p->shape.rank; i++) {
        ((int64_t *)p->shape.dims)[i] = p->shape.dims[i] < 0 ? -1 : p->shape.dims[i];
    }
    return p->has_shape;
}

static bool read_port(json *j, vector *ports) {
    port added = {0};
    const uint8_t *at = j->at;
    return read_object(j, "an object with a name, a datatype and a shape", read_port_member,
                       &added) &&
           (added.name.size ||
            reject(j->cx, TENCONV_INVALID_VALUE, at, "each input and output needs a \"name\"")) &&
           vector_add(j->cx, ports, &added, sizeof added);
}

static bool read_ports(json *j, const port **ports, size_t *count) {
    json_token token;
    json_level level;
    vector all = {0};
    if (!json_read_token(j, &token)) {
        return false;
    }
    bool going = token.kind == TOKEN_LIST
                     ? json_open(j, &level)
                     : json_refuse_kind(j, &token, "a list of {name, datatype, shape}");
    while (going && json_next(j, &level)) {
        if (!(going = read_port(j, &all))) {
            fault_in_index(j->cx, level.count - 1);
        }
    }
    *ports = VECTOR_ITEMS(all, port);
    *count = VECTOR_COUNT(all, port);
    name_index names;
    if (failed(j->cx) || !name_index_build(j->cx, &names, *ports, *count, sizeof(port))) {
        return false;
    }
    size_t twice = name_index_duplicate(&names);
    return twice == SIZE_MAX || !*ports ||
           reject(j->cx, TENCONV_DUPLICATE_FIELD, token.at, "two of these are called %s: keep one",
                  quote((*ports)[twice].name).text);
}

typedef struct answer {
    span model;
    signature only;
    bool has_inputs;
} answer;

static bool read_answer_member(json *j, span key, void *into) {
    answer *a = into;
    if (same_key(key, "inputs")) {
        a->has_inputs = true;
        return read_ports(j, &a->only.inputs, &a->only.input_count);
    }
    if (same_key(key, "outputs")) {
        return read_ports(j, &a->only.outputs, &a->only.output_count);
    }
    return same_key(key, "name") ? json_read_string(j, &a->model) : json_skip(j);
}

static bool read_metadata(const reading *r) {
    json j = json_start(r->cx, r->input);
    answer a = {0};
    if (!read_object(&j, "an object with a name and inputs", read_answer_member, &a) ||
        !json_finish(&j)) {
        return false;
    }
    if (!a.has_inputs) {
        return reject(r->cx, TENCONV_INVALID_VALUE, r->input.data,
                      "there is no key \"inputs\": give a server's answer to GET /v2/models/NAME");
    }
    r->doc->is_set = true;
    return (a.model.size == 0 || metadata_add(r->cx, r->doc, span_of("model"), a.model)) &&
           vector_add(r->cx, &r->doc->signatures, &a.only, sizeof a.only);
}

static bool is_datatype_key(span key) {
    return same_key(key, "datatype");
}

static bool is_values_key(span key) {
    return same_key(key, "data") || same_key(key, "contents");
}

static claim probe(const format *self, evidence *seen) {
    const uint8_t *inputs = evidence_key(seen, self, "inputs").value;
    json j = evidence_json(seen, inputs);
    json_level level;
    if (!inputs || !evidence_key(seen, self, "platform").value ||
        !evidence_key(seen, self, "name").value || evidence_key(seen, self, "instances").value ||
        json_peek(&j) != '[' || !json_open(&j, &level)) {
        return CLAIM_NONE;
    }
    return sure_if(json_next(&j, &level)
                       ? json_has_key(j, is_datatype_key) && !json_has_key(j, is_values_key)
                       : evidence_key(seen, self, "outputs").value != NULL);
}

const format format_oip_metadata = {
    .info = {.name = "oip-metadata",
             .media_type = MEDIA_JSON,
             .summary = "A model's signature, in the Open Inference Protocol",
             .many = true,
             READ_ONLY},
    .syntax = SYNTAX_JSON,
    .probe = probe,
    .list = read_metadata,
};
