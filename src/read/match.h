/* The option `match`: tensors chosen by shell patterns. */
#ifndef READ_MATCH_H
#define READ_MATCH_H

#include "read/opened.h"

/* Leaves the tensors whose name fits one of the patterns, of which there must be some. */
bool opened_match(opened *o);

#endif
