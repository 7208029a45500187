/* What `tenconv diff` prints for people. */
#ifndef CLI_COMPARISONS_H
#define CLI_COMPARISONS_H

#include "cli/order.h"

/* A line for each tensor, the worst first, and a verdict. Complains of a failure. */
exit_status print_comparisons(const order *wanted);

#endif
