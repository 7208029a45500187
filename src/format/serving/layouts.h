/* A document in one of TF Serving's two layouts, or the reason why it does not fit. */
#ifndef FORMAT_SERVING_LAYOUTS_H
#define FORMAT_SERVING_LAYOUTS_H

#include "format/format.h"
#include "format/serving/rows_write.h"

static inline bool document_has_names(const document *doc) {
    return doc->is_set || document_tensor(doc, 0)->is_named;
}

bool write_as_columns(const writing *w, json_out *out, row_style style);
bool write_as_rows(const writing *w, json_out *out, row_style style);

#endif
