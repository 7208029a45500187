/* A tensor's values and their places, for people. */
#ifndef CLI_CORNERS_H
#define CLI_CORNERS_H

#include "tenconv.h"

typedef struct index_text {
    char text[128];
} index_text;

/* "[1, 2]" for the element that is number `at` in row-major order. A long one ends in "...". */
index_text index_of_element(const tenconv_summary *summary, uint64_t at);

/* Prints the summary's corners: a line for each row, after its index, in aligned columns. */
void print_corners(const tenconv_summary *summary);

#endif
