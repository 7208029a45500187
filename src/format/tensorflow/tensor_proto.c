/* pb, protojson, pbtxt and base64: one TensorProto. */
#include "format/root.h"
#include "values/proto.h"

bool read_tensor_proto(const reading *r) {
    tensor listed = {.load = tensor_load_proto, .proto = root_read(r)};
    return listed.proto && document_add(r->cx, r->doc, &listed);
}

bool write_tensor_proto(writing *w) {
    const tensor_proto *proto = tensor_to_proto(w->cx, document_tensor(w->doc, 0), w->storage);
    return proto && root_write(w, &proto->base);
}
