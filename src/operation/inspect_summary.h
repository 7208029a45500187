/* What inspect finds of one tensor, as the C interface has it. */
#ifndef OPERATION_INSPECT_SUMMARY_H
#define OPERATION_INSPECT_SUMMARY_H

#include "tensor/tensor.h"

/* Its name, and what is known of its dtype and shape. */
tenconv_summary summary_start(const tensor *t);

/* Only real numbers and bools have any. `in_quotes` is for 64-bit integers. */
void summary_add_statistics(context *cx, const tensor *t, bool in_quotes, tenconv_summary *summary);

void summary_add_corners(context *cx, const tensor *t, tenconv_summary *summary);

#endif
