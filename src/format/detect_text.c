/* Detection by the names at the top of a JSON object or of protobuf's text format. */
#include "format/detect.h"
#include "protobuf/pbtxt.h"
#include "values/list.h"
#include "values/proto.h"
#include "json/value.h"

static bool is_tensor_proto_key(span key) {
    for (size_t i = 0; i < TENSOR_PROTO->n_fields; i++) {
        if (same_key(key, TENSOR_PROTO->fields[i].name)) {
            return true;
        }
    }
    return false;
}

/* Whether `j` is at an object that has a key which `matches` picks. */
static bool has_key(json j, bool (*matches)(span)) {
    json_level level;
    json_token key;
    json_extent passed;
    bool going = json_peek(&j) == '{' && json_open(&j, &level);
    while (going && json_next_key(&j, &level, &key)) {
        if (matches(key.text)) {
            return true;
        }
        going = json_skim(&j, &passed);
    }
    return false;
}

static bool is_datatype_key(span key) {
    return same_key(key, "datatype");
}

/* What the keys of an object have shown. */
typedef struct seen_keys {
    const uint8_t *inputs, *outputs;
    bool instances, predictions, model_spec, oip_header, dtype, shape, tensor_proto;
} seen_keys;

static format_id judge_tensors(json j, const seen_keys *seen) {
    bool is_request = seen->inputs != NULL;
    json_level level;
    json_token key;
    j.at = is_request ? seen->inputs : seen->outputs;
    int first = json_peek(&j);
    bool is_open = (first == '[' || first == '{') && json_open(&j, &level);
    if (is_open && first == '[' &&
        (json_next(&j, &level) ? has_key(j, is_datatype_key) : seen->oip_header)) {
        return is_request ? FORMAT_OIP_REQUEST : FORMAT_OIP_RESPONSE;
    }
    if (seen->model_spec || (is_open && first == '{' && json_next_key(&j, &level, &key) &&
                             has_key(j, is_tensor_proto_key))) {
        return is_request ? FORMAT_REQUEST_PROTOJSON : FORMAT_RESPONSE_PROTOJSON;
    }
    return is_request ? FORMAT_SERVING_REQUEST : FORMAT_SERVING_RESPONSE;
}

static format_id judge_keys(const json *j, const seen_keys *seen) {
    if (seen->instances || seen->predictions) {
        return seen->instances ? FORMAT_SERVING_REQUEST : FORMAT_SERVING_RESPONSE;
    }
    if (seen->inputs || seen->outputs) {
        return judge_tensors(*j, seen);
    }
    /* With a shape and no values, json's error is the one that helps. */
    return seen->tensor_proto || (seen->dtype && !seen->shape) ? FORMAT_PROTOJSON
           : seen->shape                                       ? FORMAT_JSON
           : seen->model_spec                                  ? FORMAT_REQUEST_PROTOJSON
                                                               : FORMAT_NONE;
}

static void note_key(seen_keys *seen, span key, const uint8_t *value) {
    seen->inputs = same_key(key, "inputs") ? value : seen->inputs;
    seen->outputs = same_key(key, "outputs") ? value : seen->outputs;
    seen->instances |= same_key(key, "instances");
    seen->predictions |= same_key(key, "predictions");
    seen->model_spec |= same_key(key, "model_spec");
    seen->oip_header |= same_key(key, "model_name") || same_key(key, "id");
    seen->shape |= same_key(key, "shape");
    seen->dtype |= same_key(key, "dtype");
    seen->tensor_proto |= !same_key(key, "dtype") && is_tensor_proto_key(key);
}

format_id detect_json_object(context *cx, span content) {
    json j = json_start(cx, content);
    j.is_quiet = true;
    if (json_at_array(&j, false) || list_at_base64(&j)) {
        return FORMAT_JSON;
    }
    seen_keys seen = {0};
    json_level level;
    json_token key;
    json_extent passed;
    bool going = forgive(cx) && json_open(&j, &level);
    while (going && json_next_key(&j, &level, &key)) {
        if (same_key(key.text, "values") || same_key(key.text, "data") ||
            same_key(key.text, "tensors")) {
            forgive(cx);
            return FORMAT_JSON;
        }
        note_key(&seen, key.text, j.at);
        going = json_skim(&j, &passed);
    }
    forgive(cx);
    format_id found = judge_keys(&j, &seen);
    forgive(cx);
    return found;
}

static format_id format_of_field(span name) {
    static const struct {
        const char *name;
        format_id format;
    } fields[] = {
        {"meta_graphs", FORMAT_SAVEDMODEL_PBTXT},
        {"saved_model_schema_version", FORMAT_SAVEDMODEL_PBTXT},
        {"node", FORMAT_GRAPH_PBTXT},
        {"library", FORMAT_GRAPH_PBTXT},
        {"versions", FORMAT_GRAPH_PBTXT},
        {"inputs", FORMAT_REQUEST_PBTXT},
        {"outputs", FORMAT_RESPONSE_PBTXT},
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (same_key(name, fields[i].name)) {
            return fields[i].format;
        }
    }
    return is_tensor_proto_key(name) ? FORMAT_PBTXT : FORMAT_NONE;
}

format_id detect_pbtxt(context *cx, span content) {
    pbtxt p = pbtxt_start(cx, content);
    format_id found = FORMAT_NONE;
    bool has_spec = false;
    span name;
    for (bool first = true; pbtxt_next_field(&p, PBTXT_END, first, &name); first = false) {
        found = format_of_field(name);
        has_spec |= same_key(name, "model_spec");
        if (found != FORMAT_NONE || !pbtxt_skip_value(&p, 0)) {
            break;
        }
    }
    forgive(cx);
    return found == FORMAT_NONE && has_spec ? FORMAT_REQUEST_PBTXT : found;
}
