/* What a job asks of a reader or a writer. They see no options, which are turned into
 * these first. All zeros is the default of each. */
#ifndef FORMAT_REQUEST_H
#define FORMAT_REQUEST_H

#include "tensor/unsafe.h"

/* Each is in the order of its option's values. */
typedef enum separator_style {
    SEPARATOR_AUTO,
    SEPARATOR_TAB,
    SEPARATOR_SEMICOLON,
    SEPARATOR_COMMA,
    SEPARATOR_SPACE,
    SEPARATOR_NONE
} separator_style;
typedef enum header_style { HEADER_AUTO, HEADER_TRUE, HEADER_FALSE } header_style;
typedef enum empty_style { EMPTY_AUTO, EMPTY_SKIP, EMPTY_KEEP } empty_style;
typedef enum layout_style { LAYOUT_NESTED, LAYOUT_FLAT, LAYOUT_COLUMNS, LAYOUT_ROWS } layout_style;

/* What will be taken of a document. A reader may always list all of it, and most do. */
typedef enum listing {
    LIST_ALL,
    LIST_SOME,      /* patterns will choose among the tensors */
    LIST_ONE,       /* the tensor of the request's `name` */
    LIST_SIGNATURES /* of a model, and none of its weights */
} listing;

/* A document's record_count, where the file was not read to its end. */
#define RECORDS_UNCOUNTED UINT64_MAX

typedef struct read_request {
    listing wanted;
    span name;

    /* For a format that `has_records`. */
    bool picks_record; /* not all are wanted, but `record`, or a range that starts there */
    bool picks_range;
    uint64_t record;
    uint64_t record_end;  /* after the last that is picked; UINT64_MAX for a range with no end */
    uint64_t most_listed; /* more records than this may be offered in portions; 0 for never */
    bool allows_cut;      /* what is left of a file or a print that is cut short will do */

    bool takes_letters;         /* bytes that look like hex or base64 are meant as they are */
    bool wants_stored_integers; /* of a quantized TFLite tensor, in place of its values */

    /* For a table. */
    separator_style separator;
    header_style header;
    empty_style empty;

    /* The dtypes that `load` will be given, for a reader whose listing depends on them. */
    int32_t dtype;          /* for all tensors; or 0 */
    bool has_named_strings; /* some are said to be strings by their name, or by a pattern */
    /* Set if so: whether this tensor is one of them. */
    bool (*is_named_string)(context *cx, const struct read_request *self, span name);
    const void *given; /* for that function */
} read_request;

/* A format that `writes_batches` may be asked for its answer in parts. */
typedef enum write_part {
    WRITE_WHOLE,
    /* Every check and warning, and what comes before the rows. The tensors have no values. */
    WRITE_OPENING,
    WRITE_ROWS /* of one batch, and nothing else */
} write_part;

typedef struct write_request {
    write_part part;
    uint64_t round; /* of those that a writer of portions has asked for */
    storage storage;
    layout_style layout;
    int64_style int64;
    bool is_pretty;
    bool is_binary;      /* Open Inference's extension */
    bool keeps_formulas; /* text that a spreadsheet would run may go into csv */
    bool has_rival_cast; /* a cast was given that advice to cast all floats might not undo */
} write_request;

#endif
