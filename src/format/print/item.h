/* One printed value: a number, a complex number, a bool or a string, perhaps as a NumPy scalar. */
#ifndef FORMAT_PRINT_ITEM_H
#define FORMAT_PRINT_ITEM_H

#include "format/print/library.h"

typedef struct print_item {
    json_token token; /* of a complex number, the real part */
    span imaginary;   /* empty unless it is complex */
    span dtype_name;  /* the `float32` of np.float32(0.5); else empty */
} print_item;

/* Without `decodes`, a string's text is left with its escapes. */
bool print_read_item(json *j, bool decodes, print_item *item);

/* The dtype's name of the NumPy scalar at the next token; else empty. */
span print_scalar_at(json j);

#endif
