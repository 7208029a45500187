/* The words for one pair of a diff. */
#ifndef CLI_FINDING_H
#define CLI_FINDING_H

#include "cli/order.h"

/* Prints what was found, without the name or a line end. A flag that it suggests names the tensor
 * if that `is_one_of_many`. */
void print_finding(const order *wanted, const tenconv_comparison *pair, bool is_one_of_many);

#endif
