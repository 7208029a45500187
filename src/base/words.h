/* Comparing names as people type them. Nothing here depends on the locale. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

#include "base/ascii.h"

/* Equal but for letter case and underscores. */
bool same_key(span word, const char *name);

/* Finds the nearest of the names offered, by edit distance in any case; a swap of neighbours
 * counts 1, and the first of equals wins. Start with {word}. */
typedef struct nearest {
    span word;
    const char *name; /* these two are exact only where it is close */
    size_t distance;
} nearest;

void nearest_offer(nearest *search, const char *name);

/* The nearest name if it is close enough to have been meant, else NULL. */
const char *nearest_if_close(const nearest *search);

#endif
