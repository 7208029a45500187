/* The machine forms of a real number. Values in memory are little-endian and may be unaligned.
 * One of 2 or 4 bits takes the low bits of a byte; the others are ignored, and written as 0. */
#ifndef NUMBER_TYPE_H
#define NUMBER_TYPE_H

#include "base/span.h"

typedef enum number_type {
    NUMBER_BOOL, /* a byte, 0 or 1 */
    NUMBER_INT2,
    NUMBER_UINT2,
    NUMBER_INT4,
    NUMBER_UINT4,
    NUMBER_INT8,
    NUMBER_UINT8,
    NUMBER_INT16,
    NUMBER_UINT16,
    NUMBER_INT32,
    NUMBER_UINT32,
    NUMBER_INT64,
    NUMBER_UINT64,
    NUMBER_E2M1FN,
    NUMBER_E5M2,
    NUMBER_E4M3FN,
    NUMBER_E4M3FNUZ,
    NUMBER_E4M3B11FNUZ,
    NUMBER_E5M2FNUZ,
    NUMBER_FLOAT16,
    NUMBER_BFLOAT16,
    NUMBER_FLOAT32,
    NUMBER_FLOAT64,
    NUMBER_TYPES
} number_type;

typedef struct number_traits {
    uint8_t size; /* bytes */
    uint8_t bits; /* of those that are in use */
    bool is_float;
    bool is_signed;
    int64_t min;  /* of an integer or bool */
    uint64_t max; /* of an integer or bool; for a float, the bits of its largest finite value */
} number_traits;

const number_traits *number_traits_of(number_type type);

/* What became of a value. The first two store a result. */
typedef enum number_status {
    NUMBER_OK,
    NUMBER_LOST,     /* not zero became zero, or an integer became a float that differs from it */
    NUMBER_RANGE,    /* too large for the type; an infinity or NaN where a float type has none */
    NUMBER_FRACTION, /* a fraction or NaN, for an integer or bool */
    NUMBER_SYNTAX    /* the text is not a number */
} number_status;

#endif
