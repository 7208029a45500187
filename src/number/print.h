/* A number as text, as "json" in docs/formats.md defines it. Bools are `true` and `false`. */
#ifndef NUMBER_PRINT_H
#define NUMBER_PRINT_H

#include "number/type.h"

typedef enum non_finite_style {
    NON_FINITE_QUOTED, /* "NaN" "Infinity" "-Infinity", with the quotes */
    NON_FINITE_BARE,   /* NaN Infinity -Infinity */
    NON_FINITE_TEXT    /* nan inf -inf */
} non_finite_style;

enum {
    NUMBER_TEXT_MAX = 25,  /* the longest text */
    NUMBER_TEXT_ROOM = 64, /* the bytes that printing may write to, from where the text starts */
};

/* Returns the end of the text, which has no NUL. */
uint8_t *number_print(number_type type, const void *value, non_finite_style style, uint8_t *out);

#endif
