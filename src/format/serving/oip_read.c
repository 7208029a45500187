#include "format/serving/oip_read.h"

#include "format/listed.h"
#include "format/metadata.h"

enum { INPUTS, OUTPUTS, ID, MODEL_NAME, MODEL_VERSION, BODY_PARAMETERS, BODY_KEYS };
enum { NAME, SHAPE, DATATYPE, DATA, PARAMETERS, TENSOR_KEYS };

static const char *const body_keys[BODY_KEYS] = {"inputs",     "outputs",       "id",
                                                 "model_name", "model_version", "parameters"};
static const char *const tensor_keys[TENSOR_KEYS] = {"name", "shape", "datatype", "data",
                                                     "parameters"};

/* Splits BYTES elements, each a u32 length and its bytes, into `strings` if that is not NULL. */
static bool split_strings(context *cx, span raw, span *strings, uint64_t *count) {
    for (*count = 0; raw.size; ++*count) {
        size_t size = raw.size < 4 ? SIZE_MAX : (size_t)load_uint(raw.data, 4);
        if (raw.size < 4 || size > raw.size - 4) {
            return reject(cx, TENCONV_COUNT_MISMATCH, raw.data,
                          "string %" PRIu64 " runs past the end of the binary data: each is a "
                          "little-endian u32 length, then its bytes",
                          *count);
        }
        if (strings) {
            strings[*count] = (span){size, raw.data + 4};
        }
        raw = (span){raw.size - 4 - size, raw.data + 4 + size};
    }
    return true;
}

static bool take_strings(context *cx, tensor *t, span raw, uint64_t count) {
    if (count != t->count) {
        return reject(cx, TENCONV_COUNT_MISMATCH, raw.data,
                      "the binary data has %" PRIu64 " string%s, but the shape %s holds %" PRIu64,
                      count, plural(count), shape_phrase(t->shape).text, t->count);
    }
    span *strings = allocate(cx, count, sizeof *strings);
    t->data = strings;
    return strings && split_strings(cx, raw, strings, &t->stored);
}

static bool read_binary(context *cx, tensor *t, const tensor_hints *hints, span raw) {
    shape form;
    const shape *declared = NULL;
    if (!listed_read_header(cx, t, hints, &form, &declared)) {
        return false;
    }
    if (!t->dtype || dtype_holds_messages(t->dtype)) {
        return reject(cx, TENCONV_INVALID_DTYPE, t->at,
                      "binary data needs a \"datatype\" such as FP32");
    }
    size_t size = dtype_size(t->dtype);
    uint64_t count = size ? raw.size / size : 0;
    form = declared ? *declared : shape_of_vector();
    if ((!size && !split_strings(cx, raw, NULL, &count)) ||
        !shape_resolve(cx, &form, t->at, count) || !tensor_set_shape(cx, t, form, t->at)) {
        return false;
    }
    return size ? tensor_take_bytes(cx, t, raw, "the binary data")
                : take_strings(cx, t, raw, count);
}

static bool load_binary(context *cx, tensor *t, const tensor_hints *hints) {
    const listed_tensor *listed = t->source;
    return read_binary(cx, t, hints, listed->raw) || listed_blame(cx, t, listed);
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
        if (!same_key(key.text, "binary_data_size")) {
            add_warning(j.cx, TENCONV_DROPPED_DETAILS, "tenconv skips the parameter %s",
                        quote(key.text).text);
            going = json_skip(&j);
        } else if (t->load) {
            going = json_refuse_duplicate(j.cx, &key);
        } else {
            going = json_read_number(&j, (number_target){NUMBER_UINT64, "binary_data_size"}, &size);
            listed->raw.size = (size_t)size;
            t->load = load_binary;
        }
    }
    return !failed(j.cx);
}

static bool add_tensor(const reading *r, json *j, tensor *t, listed_tensor *listed) {
    json_extent members[TENSOR_KEYS];
    if (!json_read_members(j, tensor_keys, TENSOR_KEYS, members) ||
        !listed_read_name(j, &members[NAME], t) ||
        (json_given(&members[PARAMETERS]) &&
         !read_parameters(json_at(j, members[PARAMETERS].at), t, listed))) {
        return false;
    }
    if (t->load && json_given(&members[DATA])) {
        return reject(r->cx, TENCONV_DUPLICATE_FIELD, members[DATA].at,
                      "both \"data\" and binary_data_size give the values: keep one");
    }
    listed->list = (list_source){*j, members[DATA], span_of(tensor_keys[DATA]), NULL, 0};
    listed->dtype_at = json_place(&members[DATATYPE]);
    listed->shape_at = json_place(&members[SHAPE]);
    return listed_add(r, t, listed);
}

static bool read_tensors(const reading *r, json j, const char *key) {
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
        going = add_tensor(r, &j, &t, &listed) || listed_blame(r->cx, &t, &listed);
    }
    return !failed(r->cx);
}

/* The sizes say how many of the body's last bytes are raw. `j` is at the end of the JSON. */
static bool share_out_raw_bytes(const reading *r, json *j) {
    uint64_t total = 0;
    for (size_t i = 0; i < document_count(r->doc); i++) {
        total = saturating_add(
            total, ((const listed_tensor *)document_tensor(r->doc, i)->source)->raw.size);
    }
    size_t present = (size_t)(j->end - j->at);
    if (total > present || (total && trim_spaces((span){present - (size_t)total, j->at}).size)) {
        return reject(r->cx, TENCONV_MALFORMED, j->at,
                      "the binary_data_size parameters add up to %" PRIu64
                      " bytes, but %zu follow the JSON%s",
                      total, present, total > present ? ": the body is cut short" : "");
    }
    j->end -= total;
    const uint8_t *next = j->end;
    for (size_t i = 0; i < document_count(r->doc); i++) {
        span *raw = &((listed_tensor *)document_tensor(r->doc, i)->source)->raw;
        raw->data = next;
        next += raw->size;
    }
    return json_finish(j);
}

bool read_oip(const reading *r) {
    json j = json_start(r->cx, r->input);
    json_extent members[BODY_KEYS];
    bool is_request = r->format->is_request;
    size_t list = is_request ? INPUTS : OUTPUTS;
    r->doc->is_set = true;
    if (!json_read_members(&j, body_keys, BODY_KEYS, members)) {
        return false;
    }
    if (!is_request && members[INPUTS].at) {
        return reject(r->cx, TENCONV_UNKNOWN_FIELD, members[INPUTS].at,
                      "a response has no \"inputs\"");
    }
    return read_tensors(r, json_at(&j, members[list].at), body_keys[list]) &&
           metadata_read_member(r, &j, &members[ID], "id") &&
           metadata_read_member(r, &j, &members[MODEL_NAME], "model") &&
           metadata_read_member(r, &j, &members[MODEL_VERSION], "version") &&
           json_drop_member(&j, &members[BODY_PARAMETERS], "the body's \"parameters\"") &&
           (!is_request || json_drop_member(&j, &members[OUTPUTS], "the request's \"outputs\"")) &&
           share_out_raw_bytes(r, &j);
}
