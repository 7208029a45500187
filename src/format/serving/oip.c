/* oip-request and oip-response: the REST bodies of the Open Inference Protocol. */
#include "format/serving/columns.h"
#include "format/serving/oip_dtypes.h"
#include "format/serving/oip_read.h"
#include "format/serving/oip_write.h"

static bool is_datatype_key(span key) {
    return same_key(key, "datatype");
}

static claim probe(const format *self, evidence *seen) {
    const uint8_t *tensors = serving_columns(self, seen);
    json j = evidence_json(seen, tensors);
    json_level level;
    if (!tensors || json_peek(&j) != '[' || !json_open(&j, &level)) {
        return CLAIM_NONE;
    }
    return sure_if(json_next(&j, &level) ? json_has_key(j, is_datatype_key)
                                         : evidence_key(seen, self, "model_name").value ||
                                               evidence_key(seen, self, "id").value);
}

const format format_oip_request = {
    .info = {.name = "oip-request",
             .media_type = MEDIA_JSON,
             .summary = "Open Inference Protocol request (KServe, Triton)",
             .many = true,
             READ_AND_WRITTEN},
    .syntax = SYNTAX_JSON,
    .probe = probe,
    .list = read_oip,
    .write = write_oip,
    .dtypes = &oip_labels,
    .is_request = true,
};

const format format_oip_response = {
    .info = {.name = "oip-response",
             .media_type = MEDIA_JSON,
             .summary = "Open Inference Protocol response",
             .many = true,
             READ_AND_WRITTEN},
    .syntax = SYNTAX_JSON,
    .probe = probe,
    .list = read_oip,
    .write = write_oip,
    .dtypes = &oip_labels,
};
