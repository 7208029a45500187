/* The loops over a block of doubles. Each figure is gathered in a fixed number of lanes, so that
 * compilers vectorize them, and any vector width gives the same bits. */
#ifndef COMPARE_LANES_H
#define COMPARE_LANES_H

#include "compare/pairing.h"

enum { COMPARE_BLOCK = 512 };

typedef struct block_figures {
    double max_abs, max_rel;
    double max_outside; /* the largest gap that is past atol and rtol, or 0 */
    double outside;     /* how many are */
    double gaps, products, squares[2];
} block_figures;

typedef struct lane_loops {
    /* A NaN, an infinity or an overflow shows in `squares`, and then the rest mean nothing. */
    block_figures (*measure)(const double *a, const double *b, const tolerance *allowed);
    /* Likewise of a block with itself. */
    block_figures (*measure_same)(const double *values);
    /* Any real numbers as doubles. */
    void (*widen)(number_type type, const uint8_t *restrict values, double *restrict out);
    /* The largest of ulps_between. */
    uint64_t (*max_ulp)(number_type type, const uint8_t *a, const uint8_t *b);
} lane_loops;

extern const lane_loops portable_lanes, avx2_lanes;

const lane_loops *lanes_for(cpu_level cpu);

#endif
