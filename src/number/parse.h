/* Decimal text to a number, exactly, whatever its length and whatever the locale. */
#ifndef NUMBER_PARSE_H
#define NUMBER_PARSE_H

#include "number/type.h"

typedef enum number_form {
    FORM_NONE,      /* not a number */
    FORM_INTEGER,   /* digits alone, after any sign */
    FORM_REAL,      /* has a point or an exponent */
    FORM_NON_FINITE /* nan, inf or infinity in any case, after any sign */
} number_form;

/* Judges the whole of `text`. Besides JSON's numbers it takes `+1`, `0.`, `.5` and `007`; for those
 * and the non-finite words *is_json is false. */
number_form number_classify(span text, bool *is_json);

/* Stores the value of the whole of `text`, which may be any form. A float is rounded once, and NaN
 * is the positive quiet one. An integer or bool may be written `1.0`, `1e2` or `-0`. */
number_status number_parse(number_type type, span text, void *out);

#endif
