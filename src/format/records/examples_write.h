#ifndef FORMAT_RECORDS_EXAMPLES_WRITE_H
#define FORMAT_RECORDS_EXAMPLES_WRITE_H

#include "format/format.h"

/* A record with an Example for each row of the tensors. */
bool write_examples(writing *w);

#endif
