/* The bytes of an input, and what is inside them: a chain in which each link is one step's output.
 * A step is a row in a file of its own. */
#ifndef SOURCE_SOURCE_H
#define SOURCE_SOURCE_H

#include "base/scope.h"
#include "base/vector.h"

typedef struct source source;

typedef struct source_step {
    /* Replaces link->bytes, which start as the outer link's. An error's place is in what it leaves
     * there. */
    bool (*unwrap)(context *cx, source *link);
    /* Takes a place in the link's bytes back to the outer link's. NULL where there is no way back,
     * so that a fault is placed inside. */
    const uint8_t *(*place_outside)(const source *link, const uint8_t *at);
    bool has_lines; /* its output is the text that lines and columns are counted in */
} source_step;

/* Why a source's bytes end where they do. */
typedef enum source_end {
    ENDS_WHOLE,
    /* Its compressed stream has no end, as while a job writes it. This is allowed only for a file
     * of records, whose own checksums tell which of them are whole. */
    ENDS_UNCLOSED,
    ENDS_EARLY /* more follows, which was not wanted */
} source_end;

struct source {
    span bytes;
    source_end end;
    const source *outer;     /* NULL for an input as it came */
    const source_step *step; /* likewise */
    const tenconv_input *input;
    context *owner; /* what is allocated from this lasts as long as the link */

    struct folder *folder; /* that the file lies in; else NULL, and `input` opens those beside it */
    span path;             /* there; of an input by itself, the last component of its name */
    const char *file;      /* its name for errors, where there are several; else NULL */
    bool is_inflated;      /* so it may hold nothing that is compressed */
    bool is_in_archive;
    /* Of a link that stands for several files: pointers to those that are open. Else NULL. */
    const vector *shards;
};

/* The wrappers, from the outside in. The first three take text, and source_inflate comes before the
 * last. */
extern const source_step step_hex, step_base64, step_escaped, step_frame;

/* Changes nothing. It marks bytes that are meant as they are, though they may look like letters. */
extern const source_step step_verbatim;

/* Each makes a link and focuses on it, or fails. */
const source *source_of_input(context *cx, const tenconv_input *input);
const source *source_of_file(context *cx, source file);
const source *source_unwrap(context *cx, const source *outer, const source_step *step);

/* As UTF-8, without a byte order mark or a code fence. Whether it is valid, the lexers check. */
const source *source_as_text(context *cx, const source *outer);

/* Without a terminal's colour codes, which is `text` itself if it has none. source_as_text removes
 * them only from JSON, since other text may be a table, whose cells keep all their bytes. */
const source *source_without_colours(context *cx, const source *text);
bool is_coloured_json(span text);

enum { GRPC_FRAME_BYTES = 5 };

/* Whether the bytes are a gRPC frame: a zero, and the length of exactly the rest. */
bool is_grpc_frame(span bytes);

/* Makes `link`, which may be NULL, what errors are placed in and progress is measured by. */
void source_focus(context *cx, const source *link);

/* Does that until the enclosing block ends. */
#define SOURCE_SCOPE(within, link)                                                                 \
    FOCUS_SCOPE(within);                                                                           \
    source_focus(focus_before.cx, link)

/* The `place_outside` of a step whose output is a part of its input. */
const uint8_t *source_same_place(const source *link, const uint8_t *at);

#endif
