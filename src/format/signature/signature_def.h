/* TensorFlow's SignatureDefs as a document's signatures. */
#ifndef TENCONV_FORMAT_SIGNATURE_SIGNATURE_DEF_H
#define TENCONV_FORMAT_SIGNATURE_SIGNATURE_DEF_H

#include "protobuf/dialect.h"
#include "tensor/document.h"

/* For the dialect of any message that imports signature.proto. */
extern const dialect signature_dialect;

/* Adds those in the field `map<string, SignatureDef> signature_def` of `owner`, sorted. */
bool signature_defs_add(context *cx, document *doc, const message *owner);

#endif
