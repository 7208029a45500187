#include "format/serving/oip_read.h"

#include "format/metadata.h"
#include "format/serving/oip_binary.h"
#include "format/serving/oip_parameters.h"
#include "format/serving/skipped.h"
#include "format/undetected_json.h"
#include "tensor/dtype_names.h"

enum { INPUTS, OUTPUTS, ID, MODEL_NAME, MODEL_VERSION, BODY_PARAMETERS, BODY_KEYS };
enum { NAME, SHAPE, DATATYPE, DATA, PARAMETERS, TENSOR_KEYS };

static const char *const body_keys[BODY_KEYS] = {"inputs",     "outputs",       "id",
                                                 "model_name", "model_version", "parameters"};
static const char *const tensor_keys[TENSOR_KEYS] = {"name", "shape", "datatype", "data",
                                                     "parameters"};

/* A tensor's source. It starts with what listed_load expects there. */
typedef struct rest_tensor {
    listed_tensor listed;
    oip_origin origin;
    bool is_binary;
} rest_tensor;

/* A body, while its tensors are listed. */
typedef struct body {
    const reading *r;
    span content_type; /* by which MLServer decodes a tensor that has none of its own */
    bool has_decoded;  /* strings of a tensor by that type */
} body;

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
    const listed_tensor *listed = t->reader_data;
    tensor flat = *t;
    if (listed_load(cx, t, hints)) {
        return true;
    }
    fault reported = cx->job->error;
    if ((reported.code != TENCONV_RAGGED && reported.code != TENCONV_INVALID_SHAPE) ||
        !listed->shape_at || !listed->list.values.at ||
        (t->dtype && t->dtype->kind == KIND_COMPLEX)) {
        return false;
    }
    listed_tensor leafwise = *listed;
    json j = json_in(cx, &listed->list.reader, listed->list.values.at);
    vector leaves = {0};
    if (!forgive(cx) || !vector_room(cx, &leaves, 1) || !find_leaves(&j, &leaves)) {
        return false;
    }
    row_file file;
    list_rows rows = rows_in_text(span_between(listed->list.values.at, j.end), &leaves, &file);
    leafwise.list.rows = &rows;
    flat.reader_data = &leafwise;
    flat.name = (span){0}; /* it is no step in the path of a value */
    if (!listed_load(cx, &flat, hints)) {
        cx->job->error = cx->job->error.code == TENCONV_COUNT_MISMATCH ? reported : cx->job->error;
        return false;
    }
    flat.reader_data = listed;
    flat.name = t->name;
    *t = flat;
    return true;
}

static bool load_shared(context *cx, tensor *t, const tensor_hints *hints) {
    const rest_tensor *own = t->reader_data;
    shape room;
    const shape *declared = NULL;
    if (!oip_check_shared(cx, t, &own->origin, hints) ||
        !listed_read_header(cx, t, hints, &room, &declared)) {
        return false;
    }
    if (!t->dtype || !declared) {
        return reject(cx, t->dtype ? TENCONV_INVALID_SHAPE : TENCONV_INVALID_DTYPE, t->at,
                      "a tensor in shared memory needs the key \"%s\"",
                      tensor_keys[t->dtype ? SHAPE : DATATYPE]);
    }
    t->lacks_values = true;
    return tensor_set_shape(cx, t, *declared, t->at);
}

static void warn_unless_list(context *cx, const uint8_t *value, const char *key) {
    if (value && *value != '[') {
        add_warning(cx, TENCONV_NONSTANDARD_SYNTAX, "\"%s\" is no list, which servers refuse", key);
    }
}

/* Of a tensor that has loaded. */
static bool warn_of_spelling(context *cx, const rest_tensor *own) {
    json j = json_in(cx, &own->listed.list.reader, own->listed.shape_at);
    shape given;
    j.is_quiet = true;
    warn_unless_list(cx, j.at, tensor_keys[SHAPE]);
    warn_unless_list(cx, json_place(&own->listed.list.values), tensor_keys[DATA]);
    if (!j.at) {
        add_warning(cx, TENCONV_NONSTANDARD_SYNTAX, "there is no \"shape\", which servers need");
    } else if (list_read_shape(&j, &given)) {
        oip_warn_of_open_dim(cx, given);
    }
    return !failed(cx);
}

static bool load(context *cx, tensor *t, const tensor_hints *hints) {
    const rest_tensor *own = t->reader_data;
    bool is_loaded = own->origin.is_shared
                         ? load_shared(cx, t, hints) || listed_blame(cx, t, &own->listed)
                         : (own->is_binary ? oip_load_binary : load_data)(cx, t, hints);
    return is_loaded && warn_of_spelling(cx, own);
}

const oip_origin *oip_rest_origin(const tensor *t) {
    return t->load == load ? &((const rest_tensor *)t->reader_data)->origin : NULL;
}

static bool read_parameters(const reading *r, const json *object, const json_extent *value,
                            vector *parameters) {
    json j = json_at(object, value->at);
    return !json_given(value) || (oip_parameters_from_json(j, parameters) &&
                                  note_unread_numbers(r, &j, span_of(tensor_keys[PARAMETERS])));
}

/* Finds which of the three places has the values: "data", binary data, or shared memory. */
static bool find_values(context *cx, rest_tensor *own) {
    const json_extent *data = &own->listed.list.values;
    const oip_parameter *size = oip_parameter_find(own->origin.parameters, OIP_BINARY_SIZE);
    own->is_binary = size != NULL;
    own->origin.is_shared = oip_parameter_find(own->origin.parameters, OIP_SHARED_REGION) != NULL;
    if (own->origin.is_shared && size) {
        return oip_refuse_shared_values(cx, size->value.at, OIP_BINARY_SIZE);
    }
    if (own->origin.is_shared && json_given(data) &&
        !json_at_empty(json_at(&own->listed.list.reader, data->at))) {
        return oip_refuse_shared_values(cx, data->at, "\"data\"");
    }
    if (!size) {
        return true;
    }
    if (json_given(data)) {
        return reject(cx, TENCONV_DUPLICATE_FIELD, data->at,
                      "both \"data\" and binary_data_size give the values: keep one");
    }
    json j = size->value;
    uint64_t bytes = 0;
    bool is_read = json_read_number(&j, (number_target){NUMBER_UINT64, OIP_BINARY_SIZE}, &bytes);
    own->listed.raw.size = saturating_size(bytes);
    return is_read && oip_parameter_remove(cx, &own->origin.parameters, OIP_BINARY_SIZE);
}

/* With no datatype, the values decide. */
static bool may_hold_strings(const listed_tensor *listed) {
    json j = json_at(&listed->list.reader, listed->dtype_at);
    json_token name;
    j.is_quiet = true;
    if (!j.at) {
        return listed->list.values.has_strings || listed->raw.size;
    }
    return json_read_token(&j, &name) && dtype_find(name.text, LANGUAGE_ANY) == DTYPE_STRING;
}

static bool writes_nan_as_null(span content_type) {
    return span_is(content_type, "np") || span_is(content_type, "pd");
}

/* Strings that are decoded from base64 lose that content type, or a server would decode them twice.
 */
static bool heed_content_type(body *b, rest_tensor *own) {
    span type = oip_parameter_string(own->origin.parameters, OIP_CONTENT_TYPE);
    list_source *list = &own->listed.list;
    own->origin.holds_strings = may_hold_strings(&own->listed);
    list->null_is_nan = writes_nan_as_null(type) || writes_nan_as_null(b->content_type);
    list->strings_are_base64 = span_is(type.size ? type : b->content_type, "base64") &&
                               own->origin.holds_strings && !own->origin.is_shared;
    b->has_decoded |= list->strings_are_base64 && type.size == 0;
    return !list->strings_are_base64 ||
           oip_parameter_remove(b->r->cx, &own->origin.parameters, OIP_CONTENT_TYPE);
}

static bool add_tensor(body *b, json *j, tensor *t, rest_tensor *own) {
    const reading *r = b->r;
    json_extent members[TENSOR_KEYS];
    if (!json_read_members(j, tensor_keys, TENSOR_KEYS, members)) {
        return false;
    }
    own->listed.list =
        (list_source){.reader = *j, .values = members[DATA], .key = span_of(tensor_keys[DATA])};
    own->listed.dtype_at = json_place(&members[DATATYPE]);
    own->listed.shape_at = json_place(&members[SHAPE]);
    return listed_read_name(j, &members[NAME], t) &&
           read_parameters(r, j, &members[PARAMETERS], &own->origin.parameters) &&
           find_values(r->cx, own) && heed_content_type(b, own) && document_add(r->cx, r->doc, t);
}

static bool read_tensors(body *b, json j, const char *key) {
    const reading *r = b->r;
    json_level level;
    if (!j.at || json_peek(&j) != '[') {
        return reject(r->cx, TENCONV_INVALID_VALUE, j.at,
                      "an %s needs \"%s\": a list of {name, shape, datatype, data}",
                      r->format->info.name, key);
    }
    bool going = json_open(&j, &level);
    while (going && json_next(&j, &level)) {
        rest_tensor *own = allocate(r->cx, 1, sizeof *own);
        if (!own) {
            return false;
        }
        *own = (rest_tensor){.listed = {.dtype_key = tensor_keys[DATATYPE],
                                        .takes_open_dim = true,
                                        .parent = span_of(key),
                                        .index = (size_t)level.count - 1},
                             .origin.format = r->format};
        tensor t = {.at = j.at, .load = load, .reader_data = own};
        going = add_tensor(b, &j, &t, own) || listed_blame(r->cx, &t, &own->listed);
    }
    return !failed(r->cx);
}

/* A requested output's shape is a detail. Its "data", as a log may give it, is not. */
static bool note_output_values(const reading *r, json *j) {
    json_level level;
    json_token key;
    if (json_peek(j) != '{') {
        return note_unread_numbers(r, j, span_of(body_keys[OUTPUTS]));
    }
    bool going = json_open(j, &level);
    while (going && json_next_key(j, &level, &key)) {
        going =
            same_key(key.text, tensor_keys[SHAPE]) || same_key(key.text, tensor_keys[PARAMETERS])
                ? json_skip(j)
                : note_unread_numbers(r, j, span_of(body_keys[OUTPUTS]));
    }
    return !failed(r->cx);
}

static bool starts_list_of_objects(json j) {
    json_level level;
    json_token token;
    j.is_quiet = true;
    return json_read_token(&j, &token) && token.kind == TOKEN_LIST && json_open(&j, &level) &&
           json_next(&j, &level) && json_peek(&j) == '{';
}

/* They pass on as they are if they are a list of objects, as the protocol has them. */
static bool read_outputs(const reading *r, const json *object, const json_extent *value,
                         envelope *kept) {
    json j = json_at(object, value->at);
    json_level level;
    if (!json_given(value) || !starts_list_of_objects(j)) {
        return skip_member(r, object, span_of(body_keys[OUTPUTS]), value);
    }
    kept->outputs = j;
    kept->outputs.is_quiet = true;
    bool going = json_open(&j, &level);
    while (going && json_next(&j, &level)) {
        going = note_output_values(r, &j);
    }
    return !failed(r->cx);
}

static bool read_body_parameters(const reading *r, const json *object, const json_extent *value,
                                 envelope *kept) {
    return json_given(value) && *value->at != '{'
               ? skip_member(r, object, span_of(body_keys[BODY_PARAMETERS]), value)
               : read_parameters(r, object, value, &kept->parameters);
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
    envelope *kept = envelope_start(r, NULL);
    if (!kept || !read_body_parameters(r, &j, &members[BODY_PARAMETERS], kept)) {
        return false;
    }
    body b = {r, .content_type = oip_parameter_string(kept->parameters, OIP_CONTENT_TYPE)};
    if (!read_tensors(&b, json_at(&j, members[list].at), body_keys[list]) ||
        (b.has_decoded && !oip_parameter_remove(r->cx, &kept->parameters, OIP_CONTENT_TYPE)) ||
        (is_request && !read_outputs(r, &j, &members[OUTPUTS], kept))) {
        return false;
    }
    oip_note_extras(r, oip_rest_origin, kept->outputs.at != NULL);
    return metadata_read_member(r, &j, &members[ID], "id") &&
           metadata_read_member(r, &j, &members[MODEL_NAME], "model") &&
           metadata_read_member(r, &j, &members[MODEL_VERSION], "version") &&
           oip_share_out_raw_bytes(r, &j);
}
