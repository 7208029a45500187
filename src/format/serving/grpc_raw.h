/* Writes raw contents around a message, since no message could hold them unexpanded. */
#ifndef FORMAT_SERVING_GRPC_RAW_H
#define FORMAT_SERVING_GRPC_RAW_H

#include "format/format.h"

/* root_write, with the document's tensors in the raw field, which is the last and is empty. */
bool grpc_write_with_raw(writing *w, message *root);

#endif
