#include "format/serving/columns.h"

const uint8_t *serving_columns(const format *kind, evidence *seen) {
    const uint8_t *inputs = evidence_key(seen, kind, "inputs").value;
    const uint8_t *own = kind->is_request ? inputs
                         : inputs         ? NULL
                                          : evidence_key(seen, kind, "outputs").value;
    return own && !evidence_key(seen, kind, "instances").value &&
                   !evidence_key(seen, kind, "predictions").value
               ? own
               : NULL;
}
