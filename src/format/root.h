/* A document that is one protobuf message, in whichever syntax its format has. */
#ifndef FORMAT_ROOT_H
#define FORMAT_ROOT_H

#include "format/format.h"

/* A message of the format's `root`, or NULL. */
void *root_read(const reading *r);

/* The same, into a type that declares fewer of its fields. */
void *root_read_as(const reading *r, const schema *type);

bool root_write(writing *w, const message *root);

#endif
