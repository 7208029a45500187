/* serving-metadata: TF Serving's answer to GET /v1/models/M/metadata. */
#include "format/evidence.h"
#include "format/signature/signature_def.h"
#include "protobuf/syntaxes.h"
#include "signature.pb-c.h"

static bool read_metadata(const reading *r) {
    json j = json_start(r->cx, r->input);
    Tensorflow__Signature__GetModelMetadataResponse *answer =
        message_new(r->cx, &tensorflow__signature__get_model_metadata_response__descriptor);
    if (!answer || !message_read_json(&j, &signature_dialect, &answer->base, 0, NULL) ||
        !json_finish(&j)) {
        return false;
    }
    if (!answer->metadata || !answer->metadata->signature_def) {
        return reject(r->cx, TENCONV_INVALID_VALUE, r->input.data,
                      "there is no metadata.signature_def: give TF Serving's answer to GET "
                      "/v1/models/NAME/metadata");
    }
    span model = string_view(answer->model_spec ? answer->model_spec->name : NULL);
    r->doc->is_set = true;
    return (model.size == 0 || metadata_add(r->cx, r->doc, span_of("model"), model)) &&
           signature_defs_add(r->cx, r->doc, &answer->metadata->signature_def->base);
}

static bool is_signatures_key(span key) {
    return same_key(key, "signature_def");
}

static claim probe(const format *self, evidence *seen) {
    static const char *const of_bodies[] = {"instances", "inputs", "predictions", "outputs"};
    const uint8_t *metadata = evidence_key(seen, self, "metadata").value;
    for (size_t i = 0; metadata && i < COUNT_OF(of_bodies); i++) {
        if (evidence_key(seen, self, of_bodies[i]).value) {
            return CLAIM_NONE;
        }
    }
    return sure_if(metadata && json_has_key(evidence_json(seen, metadata), is_signatures_key));
}

const format format_serving_metadata = {
    .info = {.name = "serving-metadata",
             .media_type = MEDIA_JSON,
             .summary = "A model's signatures, as TF Serving gives them",
             .many = true,
             READ_ONLY},
    .syntax = SYNTAX_JSON,
    .probe = probe,
    .list = read_metadata,
};
