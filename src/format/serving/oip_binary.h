/* The Open Inference Protocol's binary extension: raw bytes that follow the JSON. */
#ifndef FORMAT_SERVING_OIP_BINARY_H
#define FORMAT_SERVING_OIP_BINARY_H

#include "format/listed.h"

/* Gives each listed tensor its `raw` bytes, whose size it has. `j` is at the end of the JSON. */
bool oip_share_out_raw_bytes(const reading *r, json *j);

/* The `load` of a tensor that has such. */
bool oip_load_binary(context *cx, tensor *t, const tensor_hints *hints);

#endif
