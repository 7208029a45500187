/* pb, protojson, pbtxt and base64: one TensorProto. */
#include "format/detect.h"
#include "format/root.h"
#include "protobuf/syntaxes.h"
#include "values/proto.h"
#include "values/tensor_dialect.h"

static bool read_tensor_proto(const reading *r) {
    tensor listed = {.load = tensor_load_proto, .proto = root_read(r)};
    return listed.proto && document_add(r->cx, r->doc, &listed);
}

static bool write_tensor_proto(writing *w) {
    const tensor_proto *proto =
        tensor_to_proto(w->cx, document_tensor(w->doc, 0), w->request.storage);
    return proto && root_write(w, &proto->base);
}

static bool has_only_own_fields(const outline *fields) {
    for (wire_type type = WIRE_VARINT; type <= WIRE_FIXED32; type++) {
        for (uint32_t ids = fields->of_type[type]; ids; ids &= ids - 1) {
            const field *f =
                protobuf_c_message_descriptor_get_field(TENSOR_PROTO, (unsigned)__builtin_ctz(ids));
            if (!f || !field_takes_wire_type(f, type)) {
                return false;
            }
        }
    }
    return fields->all && (fields->end == WIRE_END || fields->end == WIRE_CUT);
}

static claim probe_binary(const format *self, evidence *seen) {
    (void)self;
    const outline *fields = evidence_outline(seen);
    return outline_has(fields, 1, WIRE_VARINT) ? CLAIM_SURE
           : has_only_own_fields(fields)       ? CLAIM_WEAK
                                               : CLAIM_NONE;
}

static bool is_own_key(span key) {
    return !same_key(key, "dtype") && schema_has_key(TENSOR_PROTO, key);
}

/* "dtype" beside "shape" is the start of a tensor in json. */
static claim probe_json(const format *self, evidence *seen) {
    top_key first = evidence_mark(seen, self);
    return sure_if(first.value && (!evidence_key(seen, self, "shape").value ||
                                   json_has_key(evidence_json(seen, NULL), is_own_key)));
}

static claim probe_base64(const format *self, evidence *seen) {
    const format *inner = seen->looks_like_text ? detect_in_base64(seen->cx, seen->content) : NULL;
    return sure_if(inner && inner->root == self->root);
}

const format format_pb = {
    .info = {.name = "pb",
             .media_type = MEDIA_PROTOBUF,
             .extensions = {".pb", ".binpb"},
             .summary = "TensorProto, binary",
             .binary = true,
             .chosen_by = {"application/protobuf", "application/x-protobuf"},
             READ_AND_WRITTEN},
    .syntax = SYNTAX_WIRE,
    .probe = probe_binary,
    .list = read_tensor_proto,
    .write = write_tensor_proto,
    .root = TENSOR_PROTO,
    .dialect = &tensor_dialect,
    .has_protos = true,
    .has_base64_twin = true,
};

const format format_protojson = {
    .info = {.name = "protojson",
             .media_type = MEDIA_PROTOJSON,
             .summary = "TensorProto, ProtoJSON",
             .chosen_by = {"application/protobuf+json"},
             READ_AND_WRITTEN},
    .syntax = SYNTAX_JSON,
    .probe = probe_json,
    .list = read_tensor_proto,
    .write = write_tensor_proto,
    .root = TENSOR_PROTO,
    .dialect = &tensor_dialect,
    .has_protos = true,
    .becomes_pb = true,
};

const format format_pbtxt = {
    .info = {.name = "pbtxt",
             .media_type = MEDIA_TEXT,
             .extensions = {".pbtxt", ".txtpb"},
             .summary = "TensorProto, text format",
             READ_AND_WRITTEN},
    .syntax = SYNTAX_PBTXT,
    .probe = probe_by_keys,
    .list = read_tensor_proto,
    .write = write_tensor_proto,
    .root = TENSOR_PROTO,
    .dialect = &tensor_dialect,
    .has_protos = true,
};

const format format_base64 = {
    .info = {.name = "base64",
             .media_type = MEDIA_TEXT,
             .extensions = {".b64"},
             .summary = "pb in base64",
             READ_AND_WRITTEN},
    .syntax = SYNTAX_BASE64,
    .probe = probe_base64,
    .list = read_tensor_proto,
    .write = write_tensor_proto,
    .root = TENSOR_PROTO,
    .dialect = &tensor_dialect,
    .has_protos = true,
};
