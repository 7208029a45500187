/* Telling a document's format from its content, by the rules of "Detection" in docs/formats.md.
 * Each function gives FORMAT_NONE where its rule does not decide. None leaves an error or a
 * warning, unless memory runs out. */
#ifndef FORMAT_DETECT_H
#define FORMAT_DETECT_H

#include "format/format.h"

format_id detect_signature(span bytes);

/* By the top-level keys of a JSON object. */
format_id detect_json_object(context *cx, span content);

/* By the top-level fields of protobuf's text format. */
format_id detect_pbtxt(context *cx, span content);

/* By the fields of a binary message. *fits_pb, if asked for, is whether they all fit a TensorProto.
 */
format_id detect_wire(span bytes, bool *fits_pb);

/* All the rules after the signatures. `content` is the text that `bytes` decode to, or NULL to rule
 * out text. */
format_id detect_content(context *cx, span bytes, const span *content);

/* The error for a document that no rule knows. */
bool detect_refuse(context *cx, span bytes, const span *content);

#endif
