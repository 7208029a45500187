/* The values of a print: lists in brackets, with commas or spaces between their items. One pass
 * finds their shape and kinds, and a later one stores them. */
#ifndef FORMAT_PRINT_VALUES_H
#define FORMAT_PRINT_VALUES_H

#include "format/print/cut.h"
#include "format/print/item.h"
#include "tensor/tensor.h"

typedef struct print_values {
    json reader; /* at their start */
    const print_library *library;
    shape form;
    uint64_t count;
    span dtype_name; /* that they show themselves, as NumPy scalars do; else empty */
    bool has_reals, has_complex, has_bools, has_strings;
    const uint8_t *first_comma; /* or NULL */
    const uint8_t *first_cut;   /* a "..." for values that were left out, and are not in `form` */
} print_values;

/* Checks the values at `j`, and passes them. */
bool print_scan_values(json *j, const print_library *library, print_values *values);

/* Whether the next token opens a list of values. A ( may also open a complex number. */
bool print_at_list(json *j);

/* Stores the values in `t`, whose shape is set. If it has no dtype, that is inferred. */
bool print_store_values(context *cx, const print_values *values, const tensor_hints *hints,
                        tensor *t);

#endif
