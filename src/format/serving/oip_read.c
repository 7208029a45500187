#include "format/serving/oip_read.h"

#include "format/metadata.h"
#include "format/serving/oip_binary.h"
#include "format/undetected_json.h"

enum { INPUTS, OUTPUTS, ID, MODEL_NAME, MODEL_VERSION, BODY_PARAMETERS, BODY_KEYS };
enum { NAME, SHAPE, DATATYPE, DATA, PARAMETERS, TENSOR_KEYS };

static const char *const body_keys[BODY_KEYS] = {"inputs",     "outputs",       "id",
                                                 "model_name", "model_version", "parameters"};
static const char *const tensor_keys[TENSOR_KEYS] = {"name", "shape", "datatype", "data",
                                                     "parameters"};

/* Notes where each value stands, however deep in lists. */
static bool find_leaves(json *j, vector *leaves) {
    json_level level;
    json_extent leaf;
    if (!json_at_array(j, true)) {
        return json_skim(j, &leaf) && vector_add(j->cx, leaves, &leaf.at, sizeof leaf.at);
    }
    bool going = json_open(j, &level);
    while (going && json_next_element(j, &level)) {
        going = find_leaves(j, leaves) && may_go_on(j->cx);
    }
    return !failed(j->cx);
}

/* Triton counts the values, and does not look at their nesting. Where the count is wrong too, the
 * error about the nesting is the one that shows where. */
static bool load_data(context *cx, tensor *t, const tensor_hints *hints) {
    const listed_tensor *listed = t->source;
    tensor flat = *t;
    if (listed_load(cx, t, hints)) {
        return true;
    }
    fault reported = cx->error;
    if ((reported.code != TENCONV_RAGGED && reported.code != TENCONV_INVALID_SHAPE) ||
        !listed->shape_at || !listed->list.values.at ||
        (t->dtype && t->dtype->kind == KIND_COMPLEX)) {
        return false;
    }
    listed_tensor leafwise = *listed;
    json j = json_at(&listed->list.reader, listed->list.values.at);
    vector leaves = {0};
    if (!forgive(cx) || !vector_room(cx, &leaves, 1) || !find_leaves(&j, &leaves)) {
        return false;
    }
    leafwise.list.rows = VECTOR_ITEMS(leaves, const uint8_t *);
    leafwise.list.row_count = VECTOR_COUNT(leaves, const uint8_t *);
    flat.source = &leafwise;
    flat.name = (span){0}; /* it is no step in the path of a value */
    if (!listed_load(cx, &flat, hints)) {
        cx->error = cx->error.code == TENCONV_COUNT_MISMATCH ? reported : cx->error;
        return false;
    }
    flat.source = listed;
    flat.name = t->name;
    *t = flat;
    return true;
}

/* The "content_type" of "parameters", by which MLServer decodes a tensor. Empty if there is none.
 */
static span content_type_of(const json *body, const json_extent *parameters) {
    json j = json_at(body, parameters->at);
    j.is_quiet = true;
    json_level level;
    json_token token;
    json_extent passed;
    bool going = j.at && json_peek(&j) == '{' && json_open(&j, &level);
    while (going && json_next_key(&j, &level, &token)) {
        if (same_key(token.text, "content_type")) {
            return json_read_token(&j, &token) && token.kind == TOKEN_STRING ? token.text
                                                                             : (span){0};
        }
        going = json_skim(&j, &passed);
    }
    return (span){0};
}

static bool read_parameters(json j, tensor *t, listed_tensor *listed) {
    json_level level;
    json_token key;
    if (!json_read_token(&j, &key)) {
        return false;
    }
    bool going = key.kind == TOKEN_OBJECT
                     ? json_open(&j, &level)
                     : json_refuse_kind(&j, &key, "\"parameters\" as an object");
    while (going && json_next_key(&j, &level, &key)) {
        uint64_t size = 0;
        if (listed->list.strings_are_base64 && same_key(key.text, "content_type")) {
            going = json_skip(&j);
        } else if (!same_key(key.text, "binary_data_size")) {
            add_warning(j.cx, TENCONV_DROPPED_DETAILS, "tenconv skips the parameter %s",
                        quote(key.text).text);
            going = json_skip(&j);
        } else if (t->load) {
            going = json_refuse_duplicate(j.cx, &key);
        } else {
            going = json_read_number(&j, (number_target){NUMBER_UINT64, "binary_data_size"}, &size);
            listed->raw.size = (size_t)size;
            t->load = oip_load_binary;
        }
    }
    return !failed(j.cx);
}

static bool add_tensor(const reading *r, json *j, span body_type, tensor *t,
                       listed_tensor *listed) {
    json_extent members[TENSOR_KEYS];
    if (!json_read_members(j, tensor_keys, TENSOR_KEYS, members)) {
        return false;
    }
    span type = content_type_of(j, &members[PARAMETERS]);
    listed->list =
        (list_source){.reader = *j,
                      .values = members[DATA],
                      .key = span_of(tensor_keys[DATA]),
                      .null_is_nan = span_is(type, "np") || span_is(body_type, "np"),
                      .strings_are_base64 = span_is(type.size ? type : body_type, "base64")};
    if (failed(r->cx) || !listed_read_name(j, &members[NAME], t) ||
        (json_given(&members[PARAMETERS]) &&
         !read_parameters(json_at(j, members[PARAMETERS].at), t, listed))) {
        return false;
    }
    if (t->load && json_given(&members[DATA])) {
        return reject(r->cx, TENCONV_DUPLICATE_FIELD, members[DATA].at,
                      "both \"data\" and binary_data_size give the values: keep one");
    }
    t->load = t->load ? t->load : load_data;
    listed->dtype_at = json_place(&members[DATATYPE]);
    listed->shape_at = json_place(&members[SHAPE]);
    return listed_add(r, t, listed);
}

static bool read_tensors(const reading *r, json j, const char *key, span body_type) {
    json_level level;
    if (!j.at || json_peek(&j) != '[') {
        return reject(r->cx, TENCONV_INVALID_VALUE, j.at,
                      "an %s needs \"%s\": a list of {name, shape, datatype, data}",
                      r->format->info.name, key);
    }
    bool going = json_open(&j, &level);
    while (going && json_next(&j, &level)) {
        tensor t = {.at = j.at};
        listed_tensor listed = {.dtype_key = tensor_keys[DATATYPE],
                                .takes_open_dim = true,
                                .parent = span_of(key),
                                .index = (size_t)level.count - 1};
        going = add_tensor(r, &j, body_type, &t, &listed) || listed_blame(r->cx, &t, &listed);
    }
    return !failed(r->cx);
}

bool read_oip(const reading *r) {
    json j = json_start(r->cx, r->input);
    json_extent members[BODY_KEYS];
    bool is_request = r->format->is_request;
    size_t list = is_request ? INPUTS : OUTPUTS;
    r->doc->is_set = true;
    if (!json_read_members(&j, body_keys, BODY_KEYS, members)) {
        return blame_top_keys(r->cx, r->input);
    }
    if (!is_request && members[INPUTS].at) {
        return reject(r->cx, TENCONV_UNKNOWN_FIELD, members[INPUTS].at,
                      "a response has no \"inputs\"");
    }
    span type = content_type_of(&j, &members[BODY_PARAMETERS]);
    return !failed(r->cx) &&
           read_tensors(r, json_at(&j, members[list].at), body_keys[list], type) &&
           metadata_read_member(r, &j, &members[ID], "id") &&
           metadata_read_member(r, &j, &members[MODEL_NAME], "model") &&
           metadata_read_member(r, &j, &members[MODEL_VERSION], "version") &&
           json_drop_member(&j, &members[BODY_PARAMETERS], "the body's \"parameters\"") &&
           (!is_request || json_drop_member(&j, &members[OUTPUTS], "the request's \"outputs\"")) &&
           oip_share_out_raw_bytes(r, &j);
}
