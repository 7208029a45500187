/* A format: a descriptor in a file of its own, and a line in list.inc. */
#ifndef FORMAT_FORMAT_H
#define FORMAT_FORMAT_H

#include "format/file_habit.h"
#include "format/request.h"
#include "output/plan.h"
#include "protobuf/message.h"
#include "source/folder.h"
#include "tensor/document.h"

#define MEDIA_BYTES "application/octet-stream"
#define MEDIA_JSON "application/json"
#define MEDIA_PROTOBUF "application/protobuf"
#define MEDIA_PROTOJSON "application/protobuf+json; charset=utf-8"
#define MEDIA_TEXT "text/plain; charset=utf-8"

typedef enum syntax {
    SYNTAX_BYTES,
    SYNTAX_WIRE,
    SYNTAX_JSON,
    SYNTAX_PBTXT,
    SYNTAX_BASE64,
    SYNTAX_TEXT
} syntax;

typedef struct format format;

/* It lives as long as the tensors. */
typedef struct reading {
    context *cx;
    const format *format;
    const read_request *request;
    const source *source;
    span input;       /* its bytes; of a text format UTF-8, without a byte order mark or a fence */
    bool is_detected; /* so it is known not to look like another format */
    document *doc;    /* empty; a reader lists its tensors here, and loads none */
    folder *folder;   /* that the format was found in by `in_folder`; else NULL */
    struct shard_list
        *shards; /* under combine=rows, where `input` is only the first; see shards.h */
} reading;

typedef struct writing {
    context *cx;
    const format *format;
    write_request request;
    const document *doc; /* its tensors are loaded; there is one unless the format holds many */
    plan *out;

    /* What the writer tells back. What it has not kept becomes a warning. */
    bool *keeps_metadatum; /* one for each; see metadata_take */
    bool keeps_envelope;
    uint64_t rounds; /* how often it needs all portions, one after another; 1 unless it says so */
    uint64_t header_size; /* where raw bytes follow its JSON */
} writing;

/* Detection takes the first format that is sure, or else the first with a weak claim. */
typedef enum claim { CLAIM_NONE, CLAIM_WEAK, CLAIM_SURE } claim;

static inline claim sure_if(bool condition) {
    return condition ? CLAIM_SURE : CLAIM_NONE;
}

/* What a family of formats calls the dtypes that it holds, by their enum values. */
typedef struct dtype_labels {
    const char *family;
    struct {
        const char *name;
        int32_t number;
    } of[DTYPE_END];
} dtype_labels;

struct evidence;

struct format {
    tenconv_format_info info;
    syntax syntax;
    claim (*probe)(const format *self, struct evidence *seen); /* NULL: never detected */
    /* For a probe that needs more than a file's first bytes: whether a file may start with these.
     * Compressed input that can be no format is refused before the rest is inflated. */
    bool (*may_start)(span head);
    /* Optional: whether it takes a text that no other format reads. One may have `claimed` it all
     * the same, by how it starts or ends; else that is NULL. */
    bool (*last_probe)(struct evidence *seen, const format *claimed, bool is_sure);
    /* Of a format that is a folder: whether this is one. Sets *main to the file that `list` gets
     * as its input; left NULL, that is the archive itself. */
    bool (*in_folder)(const folder *all, const folder_file **main);
    /* Optional: whether the main file's bytes refute its name. Not asked if `from` is given. */
    bool (*disowns)(context *cx, span main);
    bool (*list)(const reading *r);
    bool (*write)(writing *w);
    /* Optional, if it `writes_batches`: refuses a batch whose values it cannot write. Every batch
     * is checked before the first is written. */
    bool (*check_rows)(const writing *w);
    const file_habit *files;       /* the names that it knows in a folder; or NULL */
    const dtype_labels *dtypes;    /* NULL unless it has names of its own for them */
    const char *const *keys;       /* at the top of JSON or text format, that mark it; NULL last */
    const char *side_key;          /* one more of its own, which is no mark without them; or NULL */
    const schema *root;            /* the protobuf message that the document is, if it is one */
    const struct dialect *dialect; /* of `root`; NULL for plain protobuf */
    bool has_protos;               /* its tensors are TensorProtos */
    bool has_records;              /* it heeds the request's `record` */
    bool joins_shards;             /* it reads several files as one table; see shards.h */
    bool lacks_dtypes;             /* it is text that does not say of what dtype its numbers are */
    bool streams;         /* its writer hands numbers to the plan unseen, so they may be deferred */
    bool writes_batches;  /* it writes rows, and heeds the request's `part` */
    bool writes_portions; /* it heeds the `place` of a document; see tensor/portions.h */
    bool is_request;
    bool may_be_empty;    /* no bytes at all are a document */
    bool takes_any_bytes; /* so no wrapper is known by its looks */
    bool is_bare_values;  /* with no header, so that any letters would pass for values */
    bool has_base64_twin; /* its bytes in base64 are a format of their own, and no wrapper */
    bool has_flat_lists;  /* a list where it wants a number is no fault, but another layout */
    bool becomes_pb;      /* where no target is named; any other becomes json */
};

/* In `info`, by whether there is a `write`. */
#define READ_ONLY .can_read = true
#define READ_AND_WRITTEN .can_read = true, .can_write = true

#define KEYS(...)                                                                                  \
    .keys = (const char *const[]) {                                                                \
        __VA_ARGS__, NULL                                                                          \
    }

static inline bool format_is_text(const format *kind) {
    return kind->syntax != SYNTAX_BYTES && kind->syntax != SYNTAX_WIRE;
}

static inline bool format_is_json_lines(const format *kind) {
    return kind->syntax == SYNTAX_JSON && kind->has_records;
}

/* That of JSON which no other format has claimed. */
const format *format_of_any_json(void);

/* What is written where no target is named. `from` is NULL for a document that was built. */
const format *format_default_target(const format *from);

/* In the order of detection. NULL past the last. */
const format *format_at(size_t index);

/* NULL if there is none. */
const format *format_named(span name);

#endif
