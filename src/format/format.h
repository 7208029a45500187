/* The table of formats. A format is one file, with a reader and a writer, and one row here. */
#ifndef FORMAT_FORMAT_H
#define FORMAT_FORMAT_H

#include "output/plan.h"
#include "protobuf/message.h"
#include "tensor/document.h"

typedef enum format_id {
    FORMAT_PB,
    FORMAT_PROTOJSON,
    FORMAT_JSON,
    FORMAT_PBTXT,
    FORMAT_BASE64,
    FORMAT_RAW,
    FORMAT_NPY,
    FORMAT_ONNX,
    FORMAT_SAFETENSORS,
    FORMAT_TFRECORD,
    FORMAT_REQUEST_PB,
    FORMAT_REQUEST_PROTOJSON,
    FORMAT_REQUEST_PBTXT,
    FORMAT_RESPONSE_PB,
    FORMAT_RESPONSE_PROTOJSON,
    FORMAT_RESPONSE_PBTXT,
    FORMAT_SERVING_REQUEST,
    FORMAT_SERVING_RESPONSE,
    FORMAT_OIP_REQUEST,
    FORMAT_OIP_RESPONSE,
    FORMAT_GRAPH_PB,
    FORMAT_GRAPH_PBTXT,
    FORMAT_SAVEDMODEL_PB,
    FORMAT_SAVEDMODEL_PBTXT,
    FORMATS,
    FORMAT_NONE = FORMATS
} format_id;

typedef enum syntax { SYNTAX_BYTES, SYNTAX_WIRE, SYNTAX_JSON, SYNTAX_PBTXT, SYNTAX_BASE64 } syntax;

typedef struct format format;

/* It lives until the tensors are loaded. */
typedef struct reading {
    context *cx;
    const format *format;
    span input;       /* of a text format: UTF-8, without its byte order mark or code fence */
    const span *only; /* the one tensor that is wanted, or NULL */
    document *doc;    /* empty; a reader lists its tensors here, and loads none */
} reading;

/* In the order of the option's values. */
typedef enum int64_style { INT64_AUTO, INT64_NUMBER, INT64_STRING } int64_style;

static inline bool quotes_64_bits(int64_style style, const tensor *t) {
    return style == INT64_AUTO ? tensor_has_unsafe_integers(t) : style == INT64_STRING;
}

typedef struct writing {
    context *cx;
    const format *format;
    document *doc; /* its tensors are loaded; there is one unless the format holds many */
    plan *out;
    storage storage;
    int64_style int64;
    bool is_flat;
    bool is_pretty;
    bool is_binary;
    uint64_t header_size; /* set by a writer that puts raw bytes after its JSON */
} writing;

struct format {
    tenconv_format_info info;
    syntax syntax;
    bool (*read)(const reading *r);
    bool (*write)(writing *w);
    const schema *root;            /* the protobuf message that the document is, if it is one */
    const struct dialect *dialect; /* of `root`; NULL for plain protobuf */
    bool has_protos;               /* its tensors are TensorProtos */
    bool is_request;
};

const format *format_of(format_id id);

/* NULL if there is none. */
const format *format_named(span name);

bool read_tensor_proto(const reading *r), write_tensor_proto(writing *w);
bool read_json(const reading *r), write_json(writing *w);
bool read_raw(const reading *r), write_raw(writing *w);
bool read_npy(const reading *r), write_npy(writing *w);
bool read_onnx(const reading *r), write_onnx(writing *w);
bool read_safetensors(const reading *r), write_safetensors(writing *w);
bool read_tfrecord(const reading *r), write_tfrecord(writing *w);
bool read_predict(const reading *r), write_predict(writing *w);
bool read_serving(const reading *r), write_serving(writing *w);
bool read_oip(const reading *r), write_oip(writing *w);
bool read_graph(const reading *r);

/* Whether the bytes start with the format's signature. */
bool is_npy(span bytes), is_tfrecord(span bytes), is_safetensors(span bytes);

#endif
