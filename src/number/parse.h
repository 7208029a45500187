/* Decimal text to a number, exactly, whatever its length and whatever the locale. */
#ifndef NUMBER_PARSE_H
#define NUMBER_PARSE_H

#include "number/type.h"

typedef enum numeral_kind {
    NUMERAL_NONE,      /* not a number */
    NUMERAL_INTEGER,   /* digits alone, after any sign */
    NUMERAL_REAL,      /* has a point or an exponent */
    NUMERAL_NON_FINITE /* nan, inf or infinity in any case, after any sign */
} numeral_kind;

/* Judges the whole of `text`. Besides JSON's numbers it takes `+1`, `0.`, `.5` and `007`; for those
 * and the non-finite words *is_json is false. */
numeral_kind number_classify(span text, bool *is_json);

/* Stores the value of the whole of `text`, which may be any form. A float is rounded once, and NaN
 * is the positive quiet one. An integer or bool may be written `1.0`, `1e2` or `-0`. */
number_status number_parse(number_type type, span text, void *out);

#endif
