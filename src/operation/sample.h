/* The option `sample`: a request of zeros, made from a model's signature. */
#ifndef TENCONV_OPERATION_SAMPLE_H
#define TENCONV_OPERATION_SAMPLE_H

#include "read/opened.h"

/* Lists the model's inputs in place of its tensors. They are not yet selected. */
bool sample_list(opened *o);

#endif
