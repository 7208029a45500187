/* Walks nested lists without recursion, stores their leaves, and finds their dims. For list_read
 * only. */
#ifndef VALUES_NESTING_H
#define VALUES_NESTING_H

#include "values/nesting_state.h"

/* Needs the members down to `capacity`, and room for dims and levels. False without an error asks
 * for leaves.retry. */
bool nesting_walk(nesting *n);

#endif
