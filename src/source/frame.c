/* The five bytes that gRPC puts before a message. */
#include "source/source.h"

bool is_grpc_frame(span bytes) {
    return bytes.size > GRPC_FRAME_BYTES && bytes.data[0] == 0 &&
           __builtin_bswap32((uint32_t)load_uint(bytes.data + 1, 4)) ==
               bytes.size - GRPC_FRAME_BYTES;
}

static bool remove_frame(context *cx, source *link) {
    (void)cx;
    link->bytes = span_between(link->bytes.data + GRPC_FRAME_BYTES, span_end(link->bytes));
    return true;
}

const source_step step_frame = {remove_frame, NULL, false};
