/* Writes values as TF Serving's REST API has them: a whole tensor, or a row of each at a time. */
#ifndef FORMAT_SERVING_ROWS_WRITE_H
#define FORMAT_SERVING_ROWS_WRITE_H

#include "tensor/document.h"
#include "json/out.h"

typedef struct row_style {
    bool has_names;    /* else the document has one tensor */
    bool marks_bytes;  /* strings whose name ends in _bytes are always in base64 */
    bool is_lines;     /* each row ends a line, and there is no list around them */
    bool is_dataframe; /* a row is a list of its values, and NaN is null */
} row_style;

/* These take numbers that are not complex, and strings. What they cannot stream counts against
 * max_tensor. */
bool write_column(json_out *out, const tensor *t, row_style style);

/* The tensors have as many rows. Those of a ragged column are lists, and its lengths are left out.
 */
bool write_rows(json_out *out, const document *doc, row_style style);

/* What a portion of a set adds to one line. */
bool write_row_portion(json_out *out, const document *doc, row_style style, uint64_t row);

/* For rows that are written in batches, whose text is never held. Each row repeats the names, so
 * those count against max_tensor once they are out of proportion to the input. */
bool charge_row_names(context *cx, const document *doc);

#endif
