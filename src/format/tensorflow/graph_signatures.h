/* A SavedModel's signatures: those of its first graph that is tagged "serve", or else its first. */
#ifndef FORMAT_TENSORFLOW_GRAPH_SIGNATURES_H
#define FORMAT_TENSORFLOW_GRAPH_SIGNATURES_H

#include "format/format.h"

/* `model` is a SavedModel or a BareSavedModel. */
bool savedmodel_add_signatures(const reading *r, const message *model);

/* Reads only them, from savedmodel.pb or savedmodel.pbtxt. */
bool savedmodel_read_signatures(const reading *r);

#endif
